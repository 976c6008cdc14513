{{- $keeper := dict "root" . "component" "keeper" "part" .Values.keeper -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "traindock.name" . }}-keeper
  labels:
    {{- include "traindock.selector" $keeper | nindent 4 }}
spec:
  replicas: {{ .Values.keeper.replicas }}
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "traindock.selector" $keeper | nindent 6 }}
  template:
    metadata:
      {{- include "traindock.podMetadata" $keeper | nindent 6 }}
    spec:
      {{- include "traindock.podSpec" $keeper | nindent 6 }}
      containers:
        - args: [traindock-server, keeper]
          {{- include "traindock.container" $keeper | nindent 10 }}
          {{- include "traindock.healthFileProbe" . | nindent 10 }}

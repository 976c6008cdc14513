{{- $api := dict "root" . "component" "api" "part" .Values.api -}}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "traindock.name" . }}-api
  labels:
    {{- include "traindock.selector" $api | nindent 4 }}
spec:
  replicas: {{ .Values.api.replicas }}
  selector:
    matchLabels:
      {{- include "traindock.selector" $api | nindent 6 }}
  template:
    metadata:
      {{- include "traindock.podMetadata" $api | nindent 6 }}
    spec:
      {{- include "traindock.podSpec" $api | nindent 6 }}
      containers:
        - args: [traindock-server, api, --host, 0.0.0.0, --port, "8722"]
          {{- include "traindock.container" $api | nindent 10 }}
          ports: [{name: http, containerPort: 8722}]
          {{- /* /healthz needs neither Redis nor the bucket, so an outage or a restore restarts nothing. */}}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 10
            timeoutSeconds: 10
          {{- /* Requests go on arriving until every node has learnt that the pod is stopping. */}}
          lifecycle:
            preStop: {exec: {command: [sleep, "5"]}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ include "traindock.name" . }}
  labels:
    {{- include "traindock.selector" $api | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "traindock.selector" $api | nindent 4 }}
  ports: [{name: http, port: {{ .Values.service.port }}, targetPort: http}]
{{- if .Values.metrics.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: {{ include "traindock.name" . }}
  labels:
    {{- merge (include "traindock.labels" . | fromYaml) .Values.metrics.podMonitorLabels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "traindock.selector" $api | nindent 6 }}
  podMetricsEndpoints: [{port: http, path: /metrics, interval: 15s}]
{{- end }}

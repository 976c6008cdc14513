{{- range $name, $pool := include "traindock.pools" . | fromYaml }}
{{- $worker := dict "root" $ "component" "worker" "part" $pool "pool" $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "traindock.name" $ }}-worker-{{ $name }}
  labels:
    {{- include "traindock.selector" $worker | nindent 4 }}
spec:
  {{- if not $.Values.keda.enabled }}
  replicas: {{ $pool.replicas }}
  {{- end }}
  {{- /* In a rolling update, a new pod would wait for a card that an old one holds, and jobs would move many times. */}}
  strategy: {type: Recreate}
  selector:
    matchLabels:
      {{- include "traindock.selector" $worker | nindent 6 }}
  template:
    metadata:
      {{- include "traindock.podMetadata" $worker | nindent 6 }}
    spec:
      {{- include "traindock.podSpec" $worker | nindent 6 }}
      terminationGracePeriodSeconds: {{ $.Values.workers.terminationGracePeriodSeconds }}
      containers:
        {{- /* A pod's name is unique and has at most 63 characters. A worker's default name would cut off its end. */}}
        - args: [traindock-worker, --device, {{ $pool.device }}, --runtime, {{ $pool.runtime }}, --name, $(POD_NAME)]
          {{- include "traindock.container" $worker | nindent 10 }}
          {{- include "traindock.healthFileProbe" $ | nindent 10 }}
{{- end }}
{{- if .Values.workers.networkPolicy }}
{{- $workers := include "traindock.selector" (dict "root" . "component" "worker") }}
---
# Workers that share a job listen on ports that the system chooses, and ask for no password.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "traindock.name" . }}-workers
  labels:
    {{- $workers | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- $workers | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              {{- $workers | nindent 14 }}
{{- end }}

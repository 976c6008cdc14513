{{/*
What the API's, the keeper's and the workers' pods share. Each template here takes:
root, component, part (that component's values), and for workers, pool (its name).
*/}}

{{- define "traindock.podMetadata" -}}
labels:
  {{- include "traindock.selector" . | nindent 2 }}
annotations:
  {{- /* A pod reads its Secret once, so a change must replace the pod. */}}
  checksum/secrets: {{ toJson .root.Values.secrets | sha256sum | quote }}
  {{- if and (eq .component "api") .root.Values.metrics.annotations }}
  prometheus.io/scrape: "true"
  prometheus.io/port: "8722"
  prometheus.io/path: /metrics
  {{- end }}
{{- end }}

{{- define "traindock.podSpec" -}}
{{- $values := .root.Values -}}
serviceAccountName: {{ $values.serviceAccount.existing | default (include "traindock.name" .root) | quote }}
automountServiceAccountToken: false
{{- /* A Service whose name starts with traindock would otherwise add TRAINDOCK_ variables. */}}
enableServiceLinks: false
securityContext:
  {{- merge (pick .part "supplementalGroups") ($values.podSecurityContext | default dict) | toYaml | nindent 2 }}
{{- with $values.imagePullSecrets }}
imagePullSecrets:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- with pick .part "nodeSelector" "tolerations" "affinity" "runtimeClassName" }}
{{ toYaml . }}
{{- end }}
volumes:
  - name: data
    {{- .part.dataVolume | default (dict "emptyDir" dict) | toYaml | nindent 4 }}
  - {name: tmp, emptyDir: {}}
  {{- if .pool }}
  - {name: shm, emptyDir: {medium: Memory, sizeLimit: {{ quote $values.workers.sharedMemory }}}}
  {{- with $values.workers.weightsVolume }}
  - name: weights
    {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- end }}
  {{- with $values.extraVolumes }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{/* A container sets `args` and never `command`, which would replace the image's tini. */}}
{{- define "traindock.container" -}}
{{- $values := .root.Values -}}
name: {{ .component }}
image: {{ .part.image | default $values.image | quote }}
imagePullPolicy: {{ $values.imagePullPolicy }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
resources:
  {{- include "traindock.resources" . | nindent 2 }}
env:
  {{- include "traindock.env" . | nindent 2 }}
volumeMounts:
  - {name: data, mountPath: /data}
  - {name: tmp, mountPath: /tmp}
  {{- if .pool }}
  - {name: shm, mountPath: /dev/shm}
  {{- if $values.workers.weightsVolume }}
  - {name: weights, mountPath: /weights, readOnly: true}
  {{- end }}
  {{- end }}
  {{- with $values.extraVolumeMounts }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end }}

{{- define "traindock.env" -}}
{{- $values := .root.Values -}}
{{- $secret := $values.secrets.existing | default (include "traindock.name" .root) | quote -}}
- name: TRAINDOCK_REDIS_URL
  valueFrom: {secretKeyRef: {name: {{ $secret }}, key: TRAINDOCK_REDIS_URL}}
{{- if eq .component "api" }}
- name: TRAINDOCK_API_KEY
  valueFrom: {secretKeyRef: {name: {{ $secret }}, key: TRAINDOCK_API_KEY}}
{{- end }}
{{- if or $values.secrets.existing $values.secrets.s3AccessKeyId }}
{{- range list "AWS_ACCESS_KEY_ID" "AWS_SECRET_ACCESS_KEY" }}
- name: {{ . }}
  valueFrom: {secretKeyRef: {name: {{ $secret }}, key: {{ . }}, optional: true}}
{{- end }}
{{- end }}
{{- $plain := dict "TRAINDOCK_STORAGE_URL" $values.storage.url "TRAINDOCK_S3_ENDPOINT" $values.storage.endpoint }}
{{- $_ := set $plain "AWS_DEFAULT_REGION" $values.storage.region }}
{{- if .pool }}
- name: POD_NAME
  valueFrom: {fieldRef: {fieldPath: metadata.name}}
- name: TRAINDOCK_PEER_ADDRESS
  valueFrom: {fieldRef: {fieldPath: status.podIP}}
{{- /* With the image's /data/locks, pods that share a data volume would count as one host and take turns. */}}
{{- $_ := set $plain "TRAINDOCK_LOCK_DIR" "/tmp" }}
{{- if $values.workers.weightsVolume }}{{ $_ := set $plain "TRAINDOCK_WEIGHTS_DIR" "/weights" }}{{ end }}
{{- $_ := set $plain "TRAINDOCK_STRICT_CACHE" (include "traindock.cachesOnNode" .) }}
{{- end }}
{{- range $settings := list $values.settings .part.settings }}
{{- range $name, $value := $settings }}
{{- /* toString would write 3000000 as 3e+06. */}}
{{- $_ := set $plain $name (ternary $value (toJson $value) (kindIs "string" $value)) }}
{{- end }}
{{- end }}
{{- range $name, $value := $plain }}
{{- if $value }}
- {name: {{ $name }}, value: {{ quote $value }}}
{{- end }}
{{- end }}
{{- with $values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/*
The keeper and the workers have no liveness or startup probe. Their check fails while Redis is down and while a worker
tests its device. A restart would mend neither, and would end a job that can train on.
*/}}
{{- define "traindock.healthFileProbe" -}}
readinessProbe:
  exec: {command: [python, -I, /usr/local/lib/healthy.py]}
  periodSeconds: 10
  timeoutSeconds: 10
{{- end }}

{{- if not .Values.serviceAccount.existing }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ include "traindock.name" . }}
  labels:
    {{- include "traindock.labels" . | nindent 4 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}
{{- if not .Values.secrets.existing }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "traindock.name" . }}
  labels:
    {{- include "traindock.labels" . | nindent 4 }}
data:
  {{- with .Values.secrets }}
  TRAINDOCK_API_KEY: {{ .apiKey | default "" | b64enc | quote }}
  TRAINDOCK_REDIS_URL: {{ .redisUrl | default "" | b64enc | quote }}
  {{- if .s3AccessKeyId }}
  AWS_ACCESS_KEY_ID: {{ .s3AccessKeyId | b64enc | quote }}
  AWS_SECRET_ACCESS_KEY: {{ .s3SecretAccessKey | default "" | b64enc | quote }}
  {{- end }}
  {{- end }}
{{- end }}

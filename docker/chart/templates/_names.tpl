{{/*
The start of every object's name. It has at most 30 characters, so that "keda-hpa-NAME-worker-POOL" fits in 63.
A name that must be cut or changed ends in a hash, which keeps two releases apart.
*/}}
{{- define "traindock.name" -}}
{{- $name := ternary .Release.Name (print "traindock-" .Release.Name) (hasPrefix "traindock" .Release.Name) -}}
{{- if or (gt (len $name) 30) (contains "." $name) -}}
{{- $name = print ($name | replace "." "-" | trunc 21 | trimAll "-") "-" (sha256sum $name | trunc 8) -}}
{{- end -}}
{{- $name -}}
{{- end }}

{{- define "traindock.labels" -}}
app.kubernetes.io/name: traindock
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The labels that select one part's pods. It takes root and component, and for one pool of workers, pool. */}}
{{- define "traindock.selector" -}}
{{ include "traindock.labels" .root }}
app.kubernetes.io/component: {{ .component }}
{{- with .pool }}
traindock/pool: {{ quote . }}
{{- end }}
{{- end }}

{{/* The enabled pools by name, as YAML, with a default for each value that a pool leaves out. */}}
{{- define "traindock.pools" -}}
{{- $pools := dict -}}
{{- range $name, $given := .Values.pools -}}
{{- $pool := dict "enabled" true "runtime" "torch" "replicas" 1 "minReplicas" 0 "maxReplicas" 4 -}}
{{- range $key, $value := $given }}{{ $_ := set $pool $key $value }}{{ end -}}
{{- if and $given $pool.enabled }}{{ $_ := set $pools $name $pool }}{{ end -}}
{{- end -}}
{{- toYaml $pools -}}
{{- end }}

{{/* Each template here takes root, part (a component's values), and for workers, pool (its name). */}}

{{/* "true" for a worker whose cache is on its node's own disk, where Kubernetes evicts a pod that takes too much. */}}
{{- define "traindock.cachesOnNode" -}}
{{- if and .pool (or (not .part.dataVolume) (hasKey .part.dataVolume "emptyDir")) }}true{{ end }}
{{- end }}

{{/* A worker requests the storage that it may fill, and by default may use no more memory or storage than it requests. */}}
{{- define "traindock.resources" -}}
{{- $resources := .part.resources | default dict | deepCopy }}
{{- if .pool }}
{{- $requests := $resources.requests | default dict }}
{{- if include "traindock.cachesOnNode" . }}
{{- $settings := merge (dict) (.part.settings | default dict) .root.Values.settings }}
{{- $gigabytes := addf ($settings.TRAINDOCK_CACHE_GB | default 20) .root.Values.workers.scratchGB | ceil | int }}
{{- $requests = merge $requests (dict "ephemeral-storage" (printf "%dG" $gigabytes)) }}
{{- end }}
{{- $limits := merge ($resources.limits | default dict) (pick $requests "memory" "ephemeral-storage") }}
{{- $resources = merge (dict "requests" $requests "limits" $limits) $resources }}
{{- end }}
{{- toYaml $resources }}
{{- end }}

{{- /* This renders nothing. It names all the mistakes at once that values.schema.json could not put in plain words. */}}
{{- $mistakes := list }}
{{- $secrets := .Values.secrets }}
{{- $pools := include "traindock.pools" . | fromYaml }}

{{- if not .Values.image }}
{{- $mistakes = append $mistakes "Set image to the one that you built from the target `api` of docker/Dockerfile." }}
{{- end }}
{{- if not (regexMatch "^s3://[^/]" (.Values.storage.url | default "")) }}
{{- $mistakes = append $mistakes "Set storage.url to s3://BUCKET or s3://BUCKET/PREFIX." }}
{{- end }}

{{- if $secrets.existing }}
{{- if omit $secrets "existing" | values | compact }}
{{- $mistakes = append $mistakes "Set either secrets.existing or the other values under secrets, but not both." }}
{{- end }}
{{- else }}
{{- if not (regexMatch "^rediss?://." ($secrets.redisUrl | default "")) }}
{{- $mistakes = append $mistakes "Set secrets.redisUrl to redis://… or rediss://…, or name a Secret in secrets.existing." }}
{{- end }}
{{- if not $secrets.apiKey }}
{{- $mistakes = append $mistakes "Set secrets.apiKey to a long random text, or name a Secret in secrets.existing." }}
{{- end }}
{{- if ne (empty $secrets.s3AccessKeyId) (empty $secrets.s3SecretAccessKey) }}
{{- $mistakes = append $mistakes "Set both secrets.s3AccessKeyId and secrets.s3SecretAccessKey, or neither." }}
{{- end }}
{{- end }}

{{- range $name, $pool := $pools }}
{{- if not $pool.image }}
{{- $mistakes = append $mistakes (printf "Set pools.%s.image to a worker's image, or set pools.%s.enabled to false." $name $name) }}
{{- end }}
{{- if gt (int $pool.minReplicas) (int $pool.maxReplicas) }}
{{- $mistakes = append $mistakes (printf "Set pools.%s.maxReplicas to at least its minReplicas." $name) }}
{{- end }}
{{- end }}

{{- $owned := dict
  "TRAINDOCK_API_KEY" "Use secrets.apiKey."
  "TRAINDOCK_REDIS_URL" "Use secrets.redisUrl."
  "TRAINDOCK_STORAGE_URL" "Use storage.url."
  "TRAINDOCK_S3_ENDPOINT" "Use storage.endpoint."
  "TRAINDOCK_DATA_DIR" "Use dataVolume."
  "TRAINDOCK_PEER_ADDRESS" "It is always the pod's address."
}}
{{- range $part := concat (list .Values .Values.api .Values.keeper) (values $pools) }}
{{- range $name, $_ := $part.settings }}
{{- with get $owned $name }}
{{- $mistakes = append $mistakes (printf "Remove %s from settings. %s" $name .) }}
{{- end }}
{{- end }}
{{- end }}

{{- if and .Values.keda.enabled (not .Values.keda.prometheusUrl) }}
{{- $mistakes = append $mistakes "Set keda.prometheusUrl to the Prometheus that scrapes the API." }}
{{- end }}

{{- if $mistakes }}
{{- fail (print "\n" (join "\n" $mistakes)) }}
{{- end }}

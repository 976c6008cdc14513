{{- if .Values.keda.enabled }}
{{- $keda := .Values.keda }}
{{- $prefix := include "traindock.name" . }}
{{- $ours := $keda.selector | default (printf `namespace="%s",pod=~"%s-api-[^-]+-[^-]+"` .Release.Namespace $prefix) }}
{{- range $name, $pool := include "traindock.pools" . | fromYaml }}
{{- $kinds := ternary (print $pool.device "|auto") $pool.device (not (empty $pool.servesAuto)) }}
{{- $matchers := printf `%s,kind=~"%s",runtime="%s"` $ours $kinds $pool.runtime }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: {{ $prefix }}-worker-{{ $name }}
  labels:
    {{- include "traindock.selector" (dict "root" $ "component" "worker" "pool" $name) | nindent 4 }}
spec:
  scaleTargetRef:
    name: {{ $prefix }}-worker-{{ $name }}
  minReplicaCount: {{ $pool.minReplicas }}
  maxReplicaCount: {{ $pool.maxReplicas }}
  pollingInterval: {{ $keda.pollingSeconds }}
  {{- /* The cooldown holds only for the last step, to zero. The window holds for the steps before it. */}}
  cooldownPeriod: {{ $keda.cooldownSeconds }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown: {stabilizationWindowSeconds: {{ $keda.cooldownSeconds }}}
  triggers:
    - type: prometheus
      metricType: AverageValue
      metadata:
        serverAddress: {{ quote $keda.prometheusUrl }}
        threshold: "1"
        {{- /*
        Every API pod reports the same figures, hence the max. With no scrape, the last line leaves the answer empty.
        ignoreNullValues makes that an error, and on an error KEDA keeps the pool as it is.
        */}}
        ignoreNullValues: "false"
        query: |-
          (
            (sum(max by (kind) (traindock_wanted_devices{ {{- $matchers -}} })) or vector(0))
            + (sum(max by (kind) (traindock_busy_devices{ {{- $matchers -}} })) or vector(0))
          )
          and on () traindock_jobs{ {{- $ours -}} }
{{- end }}
{{- end }}

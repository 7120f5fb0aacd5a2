- id: cutidy
  name: cutidy
  description: Finds mistakes in CUDA functors, device lambdas and kernels.
  entry: cutidy
  language: system
  files: \.(cu|cuh)$
  # cutidy runs the files in parallel itself, and reports a header's finding once.
  require_serial: true

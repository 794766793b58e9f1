- id: urdf-tools
  name: urdf-tools check
  description: Check the repository's robot descriptions (URDF and xacro).
  entry: urdf-tools check
  language: python
  files: '(?i)\.(urdf|xacro|srdf|ya?ml|stl|dae|obj|glb|gltf)$'
  # A changed file may be a fragment; with no path, `check` finds the robots that include it.
  pass_filenames: false

version: 1
# Unlike templates/cmake.yaml it types the paths, since Wine's dialog for a folder has another title than Windows' has.
description: Configure a new build folder in the Windows build of cmake-gui
app: cmake-gui
params:
  source: { type: path }
  build: { type: path }
steps:
  - launch: cmake-gui
    expect: { text: Where is the source code }
  - type: { text: "${source}", into: { near: Where is the source code }, replace: true }
  - key: Escape # or the list of completions would take the next click
  - type: { text: "${build}", into: { near: Where to build the binaries }, replace: true }
  - key: Escape
  - click: { text: Configure, role: button }
    expect: { text: Specify the generator for this project }
  - set: { near: Specify the generator for this project, value: Unix Makefiles }
  # Enter presses Finish. Wine cuts off the bottom of a dialog that draws its own title bar, and the button with it.
  - key: Enter
    expect: { text: Configuring done, timeout: 120, fail_on: { window: Error } }

# The programs that ./run test takes from conda-forge where it takes the compiler from there.
channels: [conda-forge, nodefaults]
dependencies:
  - xorg-xvfb-server
  - ffmpeg

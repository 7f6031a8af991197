# The .deb and the .rpm. package.sh sets the variables and lays out the files.
name: orca-desktop # Debian's and Fedora's "orca" is GNOME's screen reader
version: ${VERSION}
release: 1
arch: ${ARCH}
section: devel
priority: optional
maintainer: ${PACKAGE_MAINTAINER}
description: |-
  Desktop app for running many coding agents at once
  Orca drives Claude Code, Codex, Gemini CLI, OpenCode and other agents that
  speak the Agent Client Protocol, and shows each conversation as a chat.
  Its command line is orca-cli.
changelog: dist/work/linux/changelog.yaml

contents:
  - src: dist/work/linux/root/
    dst: /usr
  - dst: /usr/share/doc/orca-desktop
    type: dir

# GLFW opens some of these libraries as it runs, so the linker's list is not enough.
overrides:
  deb:
    depends:
      - libc6 (>= ${GLIBC})
      - libgl1
      - libglx0
      - libx11-6
      - libx11-xcb1
      - libxcursor1
      - libxi6
      - libxinerama1
      - libxrandr2
      - libxrender1
      - libxxf86vm1
      - hicolor-icon-theme
    recommends: ["git (>= 1:2.34)", fonts-noto-cjk, fonts-noto-color-emoji, xdg-utils]
    suggests: [openssh-client, xdg-desktop-portal, fonts-noto-core]
  rpm:
    depends:
      - libc.so.6(GLIBC_${GLIBC})(64bit)
      - libc.so.6()(64bit)
      - libm.so.6()(64bit)
      - libresolv.so.2()(64bit)
      - libGL.so.1()(64bit)
      - libGLX.so.0()(64bit)
      - libX11.so.6()(64bit)
      - libX11-xcb.so.1()(64bit)
      - libXcursor.so.1()(64bit)
      - libXi.so.6()(64bit)
      - libXinerama.so.1()(64bit)
      - libXrandr.so.2()(64bit)
      - libXrender.so.1()(64bit)
      - libXxf86vm.so.1()(64bit)
      - hicolor-icon-theme
    recommends: [git-core >= 2.34, google-noto-sans-cjk-fonts, google-noto-color-emoji-fonts, xdg-utils]
    suggests: [openssh-clients, xdg-desktop-portal]

rpm:
  buildhost: localhost

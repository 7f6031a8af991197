; Installs Orca for one user. package.sh defines VERSION, NUMBERS, FILES and OUTPUT.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

; The folder and the shortcut aren't plain "Orca", which may be the Electron Orca's.
!define SHORTCUT "$SMPROGRAMS\Orca Desktop.lnk"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\dev.orca.desktop"
InstallDir "$LOCALAPPDATA\Programs\orca-desktop"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation

Name Orca
BrandingText "Orca ${VERSION}"
OutFile "${OUTPUT}"
!uninstfinalize './sign.sh "%1"' = 0

VIProductVersion ${NUMBERS}
VIAddVersionKey /LANG=0 FileDescription "Orca installer"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See NOTICES.txt"
VIAddVersionKey /LANG=0 ProductName Orca
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include path.nsh

Var finished ; the text of the last page

!define MUI_ICON ../icon/orca.ico
!define MUI_UNICON ../icon/orca.ico
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!define MUI_FINISHPAGE_TEXT "$finished"
!define MUI_FINISHPAGE_RUN "$INSTDIR\orca-desktop.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(profileStays)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include words.nsh

; Replace puts the program $0.new in the place of $0. One that runs can be
; renamed but not removed, so its agents work on through an upgrade.
Function Replace
	Delete "$0"
	${For} $1 1 99
		${IfNotThen} ${FileExists} "$0" ${|} ${ExitFor} ${|}
		Rename "$0" "$0.$1.old"
	${Next}
	ClearErrors
	Rename "$0.new" "$0"
	${If} ${Errors}
		Call DeleteLeftovers
		Abort "$(^ErrorCreating)$0"
	${EndIf}
FunctionEnd

!macro DeleteLeftovers prefix
	Function ${prefix}DeleteLeftovers
		Delete "$INSTDIR\orca*.exe.new"
		Delete "$INSTDIR\orca*.exe.*.old"
	FunctionEnd
!macroend
!insertmacro DeleteLeftovers ""
!insertmacro DeleteLeftovers un.

Section
	SetOutPath $INSTDIR
	File /oname=orca-desktop.exe.new "${FILES}/orca-desktop.exe"
	File /oname=orca.exe.new "${FILES}/orca.exe"
	File "${FILES}/NOTICES.txt"
	; The name that another machine's Orca runs through ssh.
	FileOpen $0 "$INSTDIR\orca-cli.cmd" w
	FileWrite $0 '@"%~dp0orca.exe" %*$\r$\n'
	FileClose $0
	WriteUninstaller "$INSTDIR\uninstall.exe"
	StrCpy $0 "$INSTDIR\orca-desktop.exe"
	Call Replace
	StrCpy $0 "$INSTDIR\orca.exe"
	Call Replace
	Call DeleteLeftovers
	StrCpy $finished "$(installed)"
	${IfThen} ${FileExists} "$INSTDIR\orca*.exe.*.old" ${|} StrCpy $finished "$(restart)" ${|}

	WriteRegStr HKCU "${ENTRY}" DisplayName "Orca Desktop"
	WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
	WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\orca-desktop.exe"
	WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
	WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
	WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
	WriteRegDWORD HKCU "${ENTRY}" NoModify 1
	WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
	${GetSize} $INSTDIR "/S=0K /G=0" $0 $1 $2
	WriteRegDWORD HKCU "${ENTRY}" EstimatedSize $0
	Call AddToPath

	; This is where Orca starts. In its own folder it would keep that from being removed.
	SetOutPath $PROFILE
	CreateShortcut "${SHORTCUT}" "$INSTDIR\orca-desktop.exe"
SectionEnd

; InUse sets $0 if a program's file can't be written, as it can't while it runs.
!macro InUse program
	${If} ${FileExists} "$INSTDIR\${program}"
		FileOpen $1 "$INSTDIR\${program}" a
		${IfThen} $1 == "" ${|} StrCpy $0 yes ${|}
		FileClose $1
	${EndIf}
!macroend

; The uninstaller never ends Orca, whose agents may be at work.
Function un.AwaitQuit
	${Do}
		StrCpy $0 ""
		!insertmacro InUse orca-desktop.exe
		!insertmacro InUse orca.exe
		Call un.DeleteLeftovers
		${If} $0 == ""
		${AndIfNot} ${FileExists} "$INSTDIR\orca*.exe.*.old"
			Return
		${EndIf}
	${LoopWhile} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDRETRY`
	SetErrorLevel 2
	Quit
FunctionEnd

Section Uninstall
	Call un.AwaitQuit
	Delete "${SHORTCUT}"
	Call un.RemoveFromPath
	Delete "$INSTDIR\orca-desktop.exe"
	Delete "$INSTDIR\orca.exe"
	Delete "$INSTDIR\orca-cli.cmd"
	Delete "$INSTDIR\NOTICES.txt"
	Delete "$INSTDIR\uninstall.exe"
	RMDir $INSTDIR ; only if it is empty
	DeleteRegKey HKCU "${ENTRY}"
SectionEnd

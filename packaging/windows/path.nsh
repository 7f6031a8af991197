; Puts the folder on the user's PATH, and takes it off. NSIS's strings are
; short, so a PATH that doesn't fit in one is left as it is.

!include WinMessages.nsh
!include WordFunc.nsh

; ReadPath sets $0 to the PATH between semicolons, or returns if it leaves no room for more.
!macro ReadPath more
	ClearErrors
	ReadRegStr $0 HKCU Environment Path
	${If} ${Errors} ; it is missing or too long, and only a listing tells which
		StrCpy $1 0
		${Do}
			ClearErrors
			EnumRegValue $2 HKCU Environment $1
			${IfThen} $2 == Path ${|} Return ${|}
			IntOp $1 $1 + 1
		${LoopUntil} ${Errors} ; not until an empty name, which the default value has
	${EndIf}
	StrLen $1 ";$0;${more};;" ; which stops counting at the limit
	IntOp $1 $1 + 1
	${IfThen} $1 >= ${NSIS_MAX_STRLEN} ${|} Return ${|}
	StrCpy $0 ";$0;"
!macroend

; WritePath takes it in that form, and tells Explorer, which starts new terminals.
!macro WritePath
	StrCpy $0 $0 -1 1
	${If} $0 == ""
		DeleteRegValue HKCU Environment Path
	${Else}
		WriteRegExpandStr HKCU Environment Path $0
	${EndIf}
	SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 STR:Environment /TIMEOUT=1000
!macroend

Function AddToPath
	!insertmacro ReadPath $INSTDIR
	${WordReplace} $0 ";$INSTDIR;" ";" + $1
	${IfThen} $1 != $0 ${|} Return ${|}
	${IfThen} $0 == ";;" ${|} StrCpy $0 ";" ${|}
	StrCpy $0 "$0$INSTDIR;"
	!insertmacro WritePath
FunctionEnd

Function un.RemoveFromPath
	!insertmacro ReadPath ""
	${WordReplace} $0 ";$INSTDIR;" ";" + $1
	${IfThen} $1 == $0 ${|} Return ${|}
	StrCpy $0 $1
	!insertmacro WritePath
FunctionEnd

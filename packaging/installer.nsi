# -*- coding: utf-8 -*-
# The Windows installer. It writes only to the user's own folders and registry.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32 # large enough to store the two programs' common modules once

!include description.nsh
!include Integration.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh

!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${NAME}"
!define UNINSTALLER "$INSTDIR\${NAME}-uninstall.exe" # the folder is on the path, so it says whose
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define WINDOW_PATH "$INSTDIR\${WINDOW_PROGRAM}"
!define /math PATH_LIMIT ${NSIS_MAX_STRLEN} - 2 # room for a semicolon at each end

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "See ${NOTICES}"

!define MUI_ICON "${NAME}.ico"
!define MUI_UNICON "${NAME}.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${WINDOW_PATH}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Czech

LangString Welcome ${LANG_ENGLISH} "This installs ${NAME} ${VERSION} for you alone, and needs no administrator.$\n$\nIt replaces any earlier version. Your tracks, races and settings stay as they are."
LangString Welcome ${LANG_CZECH} "Program ${NAME} ${VERSION} se nainstaluje jen pro vás a nepotřebuje práva správce.$\n$\nPřípadnou starší verzi nahradí. Vaše tratě, závody a nastavení zůstanou beze změny."
LangString Farewell ${LANG_ENGLISH} "This removes ${NAME}. Your tracks, races, settings and safety copies stay."
LangString Farewell ${LANG_CZECH} "Program ${NAME} bude odebrán. Vaše tratě, závody, nastavení a záložní kopie zůstanou."
LangString StillRunning ${LANG_ENGLISH} "${NAME} is still running. Save your work, close it, and try again."
LangString StillRunning ${LANG_CZECH} "Program ${NAME} ještě běží. Uložte svou práci, zavřete ho a zkuste to znovu."

# A running program cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

# The folder is never emptied, because a player may have saved a track in it.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW_PROGRAM}"
  !insertmacro WaitUntilClosed "${COMMAND}"
  RMDir /r "$INSTDIR\_internal"
  Delete "${WINDOW_PATH}"
  Delete "$INSTDIR\${COMMAND}"
  Delete "$INSTDIR\${NOTICES}"
!macroend

# A suffix that another program holds stays with it, and Windows offers this one under "Open with".
!macro Associate SUFFIX ENGLISH CZECH
  StrCpy $0 "${ENGLISH}"
  ${IfThen} $LANGUAGE = ${LANG_CZECH} ${|} StrCpy $0 "${CZECH}" ${|}
  WriteRegStr HKCU "${CLASSES}\${NAME}${SUFFIX}" "" $0
  WriteRegStr HKCU "${CLASSES}\${NAME}${SUFFIX}\DefaultIcon" "" "${WINDOW_PATH},0"
  WriteRegStr HKCU "${CLASSES}\${NAME}${SUFFIX}\shell\open\command" "" '"${WINDOW_PATH}" "%1"'
  ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${NAME}${SUFFIX}"
  ${EndIf}
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${NAME}${SUFFIX}" ""
!macroend

!macro Dissociate SUFFIX ENGLISH CZECH
  DeleteRegKey HKCU "${CLASSES}\${NAME}${SUFFIX}"
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${NAME}${SUFFIX}"
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
  ${If} $0 == "${NAME}${SUFFIX}"
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
  ${EndIf}
  DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

# Put the user's path into $0, the same without our folder into $1, and its length into $2.
# NSIS reads a path that is too long for it as it does a missing one, and must not write that back.
!macro ReadPath
  ClearErrors
  ReadRegStr $0 HKCU Environment Path
  StrLen $2 $0
  ${If} ${Errors}
    StrCpy $3 0
    ${Do}
      EnumRegValue $1 HKCU Environment $3
      ${IfThen} $1 == Path ${|} StrCpy $2 ${PATH_LIMIT} ${|}
      IntOp $3 $3 + 1
    ${LoopUntil} $1 == ""
  ${EndIf}
  ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $1
  StrCpy $1 $1 -1 1
!macroend

!macro WritePath VALUE
  ${If} "${VALUE}" == ""
    DeleteRegValue HKCU Environment Path
  ${Else}
    WriteRegExpandStr HKCU Environment Path "${VALUE}"
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

!macro AddToPath
  !insertmacro ReadPath
  StrLen $3 ";$INSTDIR"
  IntOp $2 $2 + $3
  ${If} $2 < ${PATH_LIMIT}
  ${AndIf} $0 == $1
    StrCpy $3 $0 1 -1
    ${If} $3 == ""
      StrCpy $0 $INSTDIR
    ${ElseIf} $3 == ";"
      StrCpy $0 "$0$INSTDIR;"
    ${Else}
      StrCpy $0 "$0;$INSTDIR"
    ${EndIf}
    !insertmacro WritePath $0
  ${EndIf}
!macroend

!macro RemoveFromPath
  !insertmacro ReadPath
  ${If} $2 < ${PATH_LIMIT}
  ${AndIf} $0 != $1
    !insertmacro WritePath $1
  ${EndIf}
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "${UNINSTALLER}"

  SetOutPath "$DOCUMENTS" # the folder in which the shortcut starts the program
  CreateShortcut "${SHORTCUT}" "${WINDOW_PATH}"
  !insertmacro ForEachDocumentType Associate
  ${NotifyShell_AssocChanged}
  !insertmacro AddToPath

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW_PATH},0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"${UNINSTALLER}"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "${UNINSTALLER}"
  RMDir "$INSTDIR"
  ${UnpinShortcut} "${SHORTCUT}"
  Delete "${SHORTCUT}"
  !insertmacro RemoveFromPath

  # The settings and the autosaves lie beside these two.
  RMDir /r "$LOCALAPPDATA\${NAME}\Cache"
  RMDir /r "$LOCALAPPDATA\${NAME}\Logs"
  RMDir "$LOCALAPPDATA\${NAME}"

  !insertmacro ForEachDocumentType Dissociate
  ${NotifyShell_AssocChanged}
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd

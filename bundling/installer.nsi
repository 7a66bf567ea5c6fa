; The Windows installer. It writes only to the user's own folders and registry, so it needs no
; administrator. bundling/windows.py defines the names in capitals.

; NSIS for Windows comes with the 32-bit target alone, which serves every Windows.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh

!define CLASSES "Software\Classes"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Heerbann"

Name "Heerbann"
OutFile "${INSTALLER}"
BrandingText "Heerbann ${VERSION}"
; There is no page to choose a folder, so that the program never shares one with documents.
InstallDir "$LOCALAPPDATA\Programs\Heerbann"
InstallDirRegKey HKCU "${UNINSTALL}" "InstallLocation"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TEXT "$(welcome)"
!define MUI_FINISHPAGE_TITLE "$(installed)"
!define MUI_FINISHPAGE_TEXT "$(first_steps)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN_TEXT "$(start)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(farewell)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

LangString welcome ${LANG_ENGLISH} "This installs Heerbann ${VERSION} for you alone, and adds it to the Start menu. It needs no administrator.$\n$\nAn earlier version is replaced. Your documents stay as they are."
LangString welcome ${LANG_GERMAN} "Heerbann ${VERSION} wird nur für dieses Benutzerkonto installiert und ins Startmenü eingetragen. Administratorrechte sind nicht nötig.$\n$\nEine frühere Version wird ersetzt. Alle Dokumente bleiben, wie sie sind."
LangString installed ${LANG_ENGLISH} "Heerbann is installed"
LangString installed ${LANG_GERMAN} "Heerbann ist installiert"
LangString first_steps ${LANG_ENGLISH} "You will find it in the Start menu.$\n$\nA double click opens maps and campaigns. For armies and other files, right-click and choose Open with > Heerbann."
LangString first_steps ${LANG_GERMAN} "Du findest es im Startmenü.$\n$\nEin Doppelklick öffnet Karten und Kampagnen. Armeen und andere Dateien öffnest du mit einem Rechtsklick und „Öffnen mit“."
LangString start ${LANG_ENGLISH} "&Start Heerbann now"
LangString start ${LANG_GERMAN} "Heerbann jetzt &starten"
LangString farewell ${LANG_ENGLISH} "This removes Heerbann. Your documents, their earlier versions, your added games and your preferences stay."
LangString farewell ${LANG_GERMAN} "Heerbann wird entfernt. Dokumente, ihre früheren Versionen, hinzugefügte Spiele und Einstellungen bleiben erhalten."
LangString running ${LANG_ENGLISH} "Heerbann is still running. Save your work and close it, then try again."
LangString running ${LANG_GERMAN} "Heerbann läuft noch. Speichere deine Arbeit, schließe das Programm und versuche es erneut."

!include "${FILE_TYPES}"

; Every ending gets Heerbann under "Open with". Only our own endings get it for a double click.
!macro Register ENDING WHOSE
  WriteRegStr HKCU "${CLASSES}\Heerbann${ENDING}" "" "$(title${ENDING})"
  WriteRegStr HKCU "${CLASSES}\Heerbann${ENDING}\DefaultIcon" "" "$INSTDIR\${WINDOW},0"
  WriteRegStr HKCU "${CLASSES}\Heerbann${ENDING}\shell\open\command" "" '"$INSTDIR\${WINDOW}" "%1"'
  WriteRegStr HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "Heerbann${ENDING}" ""
  !if ${WHOSE} == own
    WriteRegStr HKCU "${CLASSES}\${ENDING}" "" "Heerbann${ENDING}"
  !endif
!macroend

!macro Unregister ENDING WHOSE
  DeleteRegKey HKCU "${CLASSES}\Heerbann${ENDING}"
  DeleteRegValue HKCU "${CLASSES}\${ENDING}\OpenWithProgids" "Heerbann${ENDING}"
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\${ENDING}\OpenWithProgids"
  ReadRegStr $0 HKCU "${CLASSES}\${ENDING}" ""
  ${If} $0 == "Heerbann${ENDING}"
    DeleteRegValue HKCU "${CLASSES}\${ENDING}" ""
  ${EndIf}
  DeleteRegKey /ifnosubkeys /ifnovalues HKCU "${CLASSES}\${ENDING}"
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

; A program that runs cannot be opened for writing.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Removes only what was installed, and not whatever else the folder holds.
!macro RemoveProgram
  !insertmacro WaitUntilClosed "${WINDOW}"
  !insertmacro WaitUntilClosed heerbann.exe
  ${If} ${FileExists} "$INSTDIR\${WINDOW}"
    RMDir /r "$INSTDIR\_internal"
    Delete "$INSTDIR\${WINDOW}"
    Delete "$INSTDIR\heerbann.exe"
    Delete "$INSTDIR\LICENCES.txt"
  ${EndIf}
!macroend

Section
  ; A module left over from an earlier version would be found as a game or a kind of document.
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  File "${SOURCE}\_internal\LICENCES.txt"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  ; A shortcut starts in this folder, and so does the first dialog for saving.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Heerbann.lnk" "$INSTDIR\${WINDOW}"
  !insertmacro EachEnding Register
  !insertmacro AnnounceFileTypes

  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Heerbann"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\${WINDOW}"
  WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL}" "EstimatedSize" ${KILOBYTES}
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Heerbann.lnk"
  !insertmacro EachEnding Unregister
  !insertmacro AnnounceFileTypes
  DeleteRegKey HKCU "${UNINSTALL}"
SectionEnd

; The set-up and the uninstaller, for one user and with no administrator's rights.
; windows_setup.py defines APP, WORK, SETUP, TARGET, VERSION, FILE_LIST and KIBIBYTES.

Target ${TARGET}
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include WordFunc.nsh
!include x64.nsh

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Rondelle" ; in Apps & features
!define ENDING "Software\Classes\.rondelle"
!define DECK_TYPE "Rondelle.Deck"
!define WINDOW "$INSTDIR\rondelle-app.exe"
!define UNINSTALLER "uninstall.exe"
!define SHORTCUT "$SMPROGRAMS\Rondelle.lnk"
; Exit statuses, beside NSIS's own 0, 1 and 2:
!define STILL_RUNNING 3
!define UNWRITABLE 4

Name "Rondelle"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Rondelle"
BrandingText "Rondelle ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Rondelle"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "Rondelle set-up"
VIAddVersionKey /LANG=0 LegalCopyright "The Rondelle developers, MIT licence"

Var Earlier ; the folder of the Rondelle that is installed already, or nothing


; The pages

!define MUI_ICON "${WORK}\rondelle.ico"
!define MUI_UNICON "${WORK}\rondelle.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\panel.bmp"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH NoStretchNoCropNoAlign
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)$\r$\n$\r$\n$(WelcomeDetail)$\r$\n$\r$\n$_CLICK"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DecksStay)"

!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_CUSTOMFUNCTION_PRE SkipIfUpgrading
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE RequireWritable
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH

!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!include words.nsh


; What installing and uninstalling share

; Wait until the user has closed a program, or stop. Ending it by force could lose a deck.
!macro RequireClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a ; which Windows refuses while it runs
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel ${STILL_RUNNING}
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro RequireAppClosed FOLDER
  !insertmacro RequireClosed "${FOLDER}\rondelle-app.exe"
  !insertmacro RequireClosed "${FOLDER}\rondelle.exe"
!macroend

; Remove what a set-up put in a folder, as its list names it. All else stays, with the folders that hold it.
!macro RemoveApp FOLDER
  ClearErrors
  FileOpen $0 "${FOLDER}\${FILE_LIST}" r
  ${IfNot} ${Errors}
    ${Do}
      FileReadUTF16LE $0 $1
      StrCpy $1 $1 -2 ; without the line's end
      ${If} $1 == ""
        ${Break}
      ${EndIf}
      Delete "${FOLDER}\$1"
      RMDir "${FOLDER}\$1" ; only if it is empty
    ${Loop}
    FileClose $0
    Delete "${FOLDER}\${FILE_LIST}"
    Delete "${FOLDER}\${UNINSTALLER}"
    RMDir "${FOLDER}"
  ${EndIf}
!macroend

!macro TellExplorerOfFileTypes
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend


; Installing

InstallDirRegKey HKCU "${ENTRY}" InstallLocation

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  ReadRegStr $Earlier HKCU "${ENTRY}" InstallLocation
  Call RequireFolderAskedFor
FunctionEnd

; Given a folder with /D that it cannot use, such as one on a missing drive, NSIS takes the usual one without a word.
Function RequireFolderAskedFor
  System::Call "kernel32::GetCommandLine() t .r0"
  ClearErrors
  ${WordFind} $0 "/D=" "E+1}" $1 ; all that follows it
  ${IfNot} ${Errors}
    StrCpy $2 $INSTDIR
    StrCpy $INSTDIR $1 ; which drops a backslash at its end
    ${If} $INSTDIR != $2
      MessageBox MB_ICONSTOP "$INSTDIR$\r$\n$\r$\n$(Unwritable)" /SD IDOK
      SetErrorLevel ${UNWRITABLE}
      Quit
    ${EndIf}
  ${EndIf}
FunctionEnd

Function SkipIfUpgrading
  ${If} $Earlier == $INSTDIR
  ${AndIf} ${FileExists} "$Earlier\${FILE_LIST}"
    Abort
  ${EndIf}
FunctionEnd

Function RequireWritable
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Unwritable)" /SD IDOK
    ${If} ${Silent}
      SetErrorLevel ${UNWRITABLE}
    ${EndIf}
    Abort
  ${EndIf}
  SetDetailsPrint none
  Delete $0
  SetDetailsPrint both
FunctionEnd

Function RegisterApp
  WriteUninstaller "$INSTDIR\${UNINSTALLER}"
  WriteRegStr HKCU "${ENTRY}" DisplayName "Rondelle"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
  WriteRegStr HKCU "${ENTRY}" Publisher "The Rondelle developers"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
  WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
  WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KIBIBYTES}
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
FunctionEnd

Function RegisterDecks
  WriteRegStr HKCU "${ENDING}" "" "${DECK_TYPE}"
  WriteRegStr HKCU "Software\Classes\${DECK_TYPE}" "" "$(Deck)"
  WriteRegStr HKCU "Software\Classes\${DECK_TYPE}\DefaultIcon" "" '"${WINDOW}",0'
  WriteRegStr HKCU "Software\Classes\${DECK_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
  !insertmacro TellExplorerOfFileTypes
FunctionEnd

Section
  ; Nothing is changed until it is clear that all can be.
  Call RequireWritable
  !insertmacro RequireAppClosed $INSTDIR
  ${If} $Earlier != ""
    !insertmacro RequireAppClosed $Earlier
    !insertmacro RemoveApp $Earlier
  ${EndIf}
  !insertmacro RemoveApp $INSTDIR

  ; The list and the uninstaller come first, so that a set-up that is cut short can be undone.
  SetOutPath "$INSTDIR"
  File "${WORK}\${FILE_LIST}"
  Call RegisterApp
  File /r "${APP}\*"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts the app
  CreateShortcut "${SHORTCUT}" "${WINDOW}"
  Call RegisterDecks
SectionEnd


; Uninstalling

Section Uninstall
  !insertmacro RequireAppClosed $INSTDIR
  !insertmacro RemoveApp $INSTDIR
  Delete "${SHORTCUT}"

  ReadRegStr $0 HKCU "${ENDING}" ""
  ${If} $0 == "${DECK_TYPE}" ; unless another program has taken them over
    DeleteRegKey HKCU "${ENDING}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${DECK_TYPE}"
  !insertmacro TellExplorerOfFileTypes
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd

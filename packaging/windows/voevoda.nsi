; The installer. installer.py compiles it, and defines the names that are in capitals.
; It installs for one user, so it needs no administrator.

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Voevoda"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Voevoda.Campaign"
!define WINDOW "$INSTDIR\voevoda-window.exe"
!define OLDEST_BUILD 17763 ; Windows 10, version 1809

Name "$(Product)"
Caption "$(Product) ${VERSION}"
UninstallCaption "$(Product) ${VERSION}"
BrandingText " "
OutFile "${OUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
InstallDir "$LOCALAPPDATA\Programs\Voevoda"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEPAGE_TITLE "$(Product) ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(ChooseFolder)"
!define MUI_FINISHPAGE_TITLE "$(Installed)"
!define MUI_FINISHPAGE_TEXT "$(HowToStart)"
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "$(StartNow)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WhatStays)"
!define MUI_LANGDLL_ALLLANGUAGES
!define MUI_LANGDLL_WINDOWTITLE "Воевода · Voevoda"
!define MUI_LANGDLL_INFO "Выберите язык.$\r$\nChoose a language."

!insertmacro MUI_PAGE_WELCOME
!define MUI_PAGE_HEADER_TEXT "$(FolderTitle)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!insertmacro MUI_PAGE_DIRECTORY
!define MUI_PAGE_HEADER_TEXT "$(Installing)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_PAGE_HEADER_TEXT "$(Removing)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!insertmacro MUI_UNPAGE_CONFIRM
!define MUI_PAGE_HEADER_TEXT "$(Removing)"
!define MUI_PAGE_HEADER_SUBTEXT ""
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE "English"
!insertmacro MUI_LANGUAGE "Russian"
!insertmacro MUI_RESERVEFILE_LANGDLL
!include "${__FILEDIR__}/texts.nsh"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Voevoda"
VIAddVersionKey /LANG=0 FileDescription "Voevoda setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Voevoda authors"

; A running program's file cannot be opened for writing. Going on would leave half of each version in the folder.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${PROGRAM}"
        ClearErrors
        FileOpen $0 "${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} 'MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDCANCEL'
            Abort
        ${EndIf}
    ${Loop}
!macroend

Function .onInit
    !insertmacro MUI_LANGDLL_DISPLAY
FunctionEnd

; Nothing of an older version may stay among the new one's files. Its own uninstaller knows which those are.
Function RemoveVersionIn
    Pop $1
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\uninstall.exe"
    ${AndIf} ${FileExists} "$1\voevoda.exe"
        !insertmacro WaitUntilClosed "$1\voevoda-window.exe"
        !insertmacro WaitUntilClosed "$1\voevoda.exe"
        ExecWait '"$1\uninstall.exe" /S _?=$1'
        Delete "$1\uninstall.exe"
        RMDir "$1"
    ${EndIf}
FunctionEnd

Section "Voevoda"
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${AtLeastBuild} ${OLDEST_BUILD}
        MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
    ; The older version is removed only once it is known that the new one can be written.
    CreateDirectory "$INSTDIR"
    ClearErrors
    GetTempFileName $0 "$INSTDIR"
    ${If} ${Errors}
        MessageBox MB_OK|MB_ICONSTOP "$(CannotWrite)" /SD IDOK
        Abort
    ${EndIf}
    Delete "$0"

    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallLocation
    Push $0
    Call RemoveVersionIn
    Push "$INSTDIR"
    Call RemoveVersionIn

    SetOutPath "$INSTDIR"
    File /r "${FILES}"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath "$DOCUMENTS" ; the program starts there, and so offers no folder of its own for campaigns
    CreateShortcut "$SMPROGRAMS\$(Product).lnk" "${WINDOW}"

    WriteRegStr HKCU "${CLASSES}\.voevoda" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Campaign)"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${WINDOW}" "%1"'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "$(Product)"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${WINDOW},0"
    WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "$(Authors)"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallerLanguage "$LANGUAGE"
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Function un.onInit
    ReadRegStr $0 HKCU "${UNINSTALL_KEY}" InstallerLanguage
    ${If} $0 != ""
        StrCpy $LANGUAGE $0
    ${EndIf}
FunctionEnd

Section "Uninstall"
    !insertmacro WaitUntilClosed "${WINDOW}"
    !insertmacro WaitUntilClosed "$INSTDIR\voevoda.exe"
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"

    Delete "$SMPROGRAMS\Voevoda.lnk"
    Delete "$SMPROGRAMS\Воевода.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.voevoda" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.voevoda"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    ${RefreshShellIcons}
SectionEnd

; Installs for one user, so that no administrator is needed. It takes VERSION, ICON, OUTPUT, the folder FILES, and the
; script REMOVALS, which deletes each of those files by its name.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include MUI2.nsh
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\HoloLoupe"
!define DOCUMENT_KEY "Software\Classes\HoloLoupe.Document"
!define PROGRAM "$INSTDIR\bin\hololoupe.exe"

Name HoloLoupe
BrandingText "HoloLoupe ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\HoloLoupe"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Your documents, recordings, settings and presets stay where they are."
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that runs cannot be opened for writing. Replacing only the rest of its files would break it.
!macro RequireClosed program
    ${DoWhile} ${FileExists} "$INSTDIR\bin\${program}"
        ClearErrors
        FileOpen $0 "$INSTDIR\bin\${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "HoloLoupe is running. Save your work and close it." /SD IDCANCEL IDCANCEL`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro TellExplorer
    System::Call 'shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)' ; The associations have changed.
!macroend

Section
    !insertmacro RequireClosed hololoupe.exe
    !insertmacro RequireClosed hololoupe-cli.exe
    ${If} ${FileExists} "$INSTDIR\uninstall-hololoupe.exe"
        ExecWait '"$INSTDIR\uninstall-hololoupe.exe" /S _?=$INSTDIR' ; No file of the earlier version stays.
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall-hololoupe.exe"

    SetOutPath "$DOCUMENTS" ; The shortcuts start there.
    CreateShortcut "$SMPROGRAMS\HoloLoupe.lnk" "${PROGRAM}"
    CreateShortcut "$SMPROGRAMS\HoloLoupe command line.lnk" "$SYSDIR\cmd.exe" \
        '/k set "PATH=$INSTDIR\bin;%PATH%" && hololoupe-cli --help'

    WriteRegStr HKCU "Software\Classes\.hololoupe" "" HoloLoupe.Document
    WriteRegStr HKCU "${DOCUMENT_KEY}" "" "HoloLoupe document"
    WriteRegStr HKCU "${DOCUMENT_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${DOCUMENT_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro TellExplorer

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName HoloLoupe
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-hololoupe.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall-hololoupe.exe" /S'
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RequireClosed hololoupe.exe
    !insertmacro RequireClosed hololoupe-cli.exe
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall-hololoupe.exe"
    RMDir "$INSTDIR" ; A folder stays if the user has put anything into it.

    Delete "$SMPROGRAMS\HoloLoupe.lnk"
    Delete "$SMPROGRAMS\HoloLoupe command line.lnk"
    DeleteRegKey HKCU "Software\Classes\.hololoupe"
    DeleteRegKey HKCU "${DOCUMENT_KEY}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    !insertmacro TellExplorer
SectionEnd

; The installer's own words. It speaks the language of Windows, or else the first.

!insertmacro MUI_LANGUAGE English
LangString welcome ${LANG_ENGLISH} "This installs Orca ${VERSION} for you alone, and needs no administrator.$\n$\nIf you already have Orca, your chats and settings stay as they are."
LangString installed ${LANG_ENGLISH} "Orca is in the Start menu, as Orca Desktop."
LangString restart ${LANG_ENGLISH} "The earlier Orca is still running, and its agents are undisturbed. Quit it and open it again to use this version."
LangString profileStays ${LANG_ENGLISH} "This removes the program. Your chats and settings stay in $APPDATA\orca-desktop."
LangString running ${LANG_ENGLISH} "Orca is running, so nothing was removed. Quit it, then retry.$\n$\nIf its agents keep working after the window closes, first turn that off in Orca’s settings."

!insertmacro MUI_LANGUAGE Spanish
LangString welcome ${LANG_SPANISH} "Se instalará Orca ${VERSION} solo para ti, sin permisos de administrador.$\n$\nSi ya tienes Orca, tus chats y ajustes se conservan."
LangString installed ${LANG_SPANISH} "Orca está en el menú Inicio, como Orca Desktop."
LangString restart ${LANG_SPANISH} "La versión anterior de Orca sigue abierta y sus agentes no se han interrumpido. Ciérrala y vuelve a abrir Orca para usar esta versión."
LangString profileStays ${LANG_SPANISH} "Se quitará el programa. Tus chats y ajustes se conservan en $APPDATA\orca-desktop."
LangString running ${LANG_SPANISH} "Orca se está ejecutando, así que no se quitó nada. Sal de Orca y reinténtalo.$\n$\nSi sus agentes siguen trabajando al cerrar la ventana, desactívalo antes en los ajustes de Orca."

!insertmacro MUI_LANGUAGE French
LangString welcome ${LANG_FRENCH} "Orca ${VERSION} va être installé pour votre compte uniquement, sans droits d’administrateur.$\n$\nSi vous avez déjà Orca, vos discussions et vos réglages sont conservés."
LangString installed ${LANG_FRENCH} "Orca se trouve dans le menu Démarrer, sous le nom Orca Desktop."
LangString restart ${LANG_FRENCH} "L’ancienne version d’Orca est toujours ouverte et ses agents n’ont pas été interrompus. Quittez-la, puis rouvrez Orca pour utiliser cette version."
LangString profileStays ${LANG_FRENCH} "Le programme va être supprimé. Vos discussions et vos réglages restent dans $APPDATA\orca-desktop."
LangString running ${LANG_FRENCH} "Orca est en cours d’exécution, rien n’a donc été supprimé. Quittez-le, puis réessayez.$\n$\nSi ses agents continuent après la fermeture de la fenêtre, désactivez d’abord cette option dans les réglages d’Orca."

!insertmacro MUI_LANGUAGE Japanese
LangString welcome ${LANG_JAPANESE} "Orca ${VERSION} を現在のユーザーにのみインストールします。管理者権限は不要です。$\n$\nすでに Orca をお使いの場合、チャットと設定はそのまま残ります。"
LangString installed ${LANG_JAPANESE} "Orca はスタートメニューの「Orca Desktop」から開けます。"
LangString restart ${LANG_JAPANESE} "以前の Orca がまだ実行中で、エージェントは作業を続けています。このバージョンを使うには、Orca を終了してから開き直してください。"
LangString profileStays ${LANG_JAPANESE} "プログラムを削除します。チャットと設定は $APPDATA\orca-desktop に残ります。"
LangString running ${LANG_JAPANESE} "Orca が実行中のため、何も削除していません。Orca を終了してから再試行してください。$\n$\nウィンドウを閉じた後もエージェントが作業を続ける場合は、先に Orca の設定でオフにしてください。"

!insertmacro MUI_LANGUAGE Korean
LangString welcome ${LANG_KOREAN} "현재 사용자에게만 Orca ${VERSION} 버전을 설치합니다. 관리자 권한은 필요하지 않습니다.$\n$\n이미 Orca를 사용 중이라면 채팅과 설정은 그대로 유지됩니다."
LangString installed ${LANG_KOREAN} "시작 메뉴의 Orca Desktop에서 Orca를 열 수 있습니다."
LangString restart ${LANG_KOREAN} "이전 Orca가 아직 실행 중이며 에이전트는 중단되지 않았습니다. 이 버전을 사용하려면 Orca를 종료한 뒤 다시 여세요."
LangString profileStays ${LANG_KOREAN} "프로그램을 제거합니다. 채팅과 설정은 $APPDATA\orca-desktop 폴더에 남습니다."
LangString running ${LANG_KOREAN} "Orca가 실행 중이어서 아무것도 제거하지 않았습니다. Orca를 종료한 뒤 다시 시도하세요.$\n$\n창을 닫은 뒤에도 에이전트가 계속 작업한다면 먼저 Orca 설정에서 이 기능을 끄세요."

!insertmacro MUI_LANGUAGE SimpChinese
LangString welcome ${LANG_SIMPCHINESE} "将仅为当前用户安装 Orca ${VERSION}，无需管理员权限。$\n$\n如果已安装 Orca，你的对话和设置将保持不变。"
LangString installed ${LANG_SIMPCHINESE} "可从“开始”菜单中的 Orca Desktop 打开 Orca。"
LangString restart ${LANG_SIMPCHINESE} "旧版 Orca 仍在运行，其智能体未受影响。要使用此版本，请退出 Orca 后重新打开。"
LangString profileStays ${LANG_SIMPCHINESE} "将移除此程序。你的对话和设置会保留在 $APPDATA\orca-desktop。"
LangString running ${LANG_SIMPCHINESE} "Orca 正在运行，因此未移除任何内容。请退出 Orca 后重试。$\n$\n如果关闭窗口后智能体仍继续工作，请先在 Orca 的设置中关闭该功能。"

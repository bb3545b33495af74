; All that the installer says in words of its own.

LangString Product ${LANG_ENGLISH} "Voevoda"
LangString Product ${LANG_RUSSIAN} "Воевода"

LangString Authors ${LANG_ENGLISH} "The Voevoda authors"
LangString Authors ${LANG_RUSSIAN} "Авторы «Воеводы»"

LangString Campaign ${LANG_ENGLISH} "Voevoda campaign"
LangString Campaign ${LANG_RUSSIAN} "Кампания «Воеводы»"

LangString Welcome ${LANG_ENGLISH} "This installs Voevoda, the game master's console, for you alone. It needs no administrator and no internet.$\r$\n$\r$\nAn older version is replaced. Your campaigns and backups stay as they are.$\r$\n$\r$\nVoevoda is free, under the MIT licence. The licences of all its parts are installed with it."
LangString Welcome ${LANG_RUSSIAN} "«Воевода» — пульт мастера игры. Программа будет установлена только для вас: не нужны ни права администратора, ни интернет.$\r$\n$\r$\nПрежняя версия будет заменена. Кампании и резервные копии останутся на месте.$\r$\n$\r$\nПрограмма бесплатна и распространяется по лицензии MIT. Лицензии всех её частей устанавливаются вместе с ней."

LangString FolderTitle ${LANG_ENGLISH} "The program's folder"
LangString FolderTitle ${LANG_RUSSIAN} "Папка программы"

LangString ChooseFolder ${LANG_ENGLISH} "This folder is for the program itself. You can keep your campaigns anywhere else, such as in Documents."
LangString ChooseFolder ${LANG_RUSSIAN} "В этой папке будет сама программа. Кампании можно хранить в любом другом месте, например в «Документах»."

LangString Installing ${LANG_ENGLISH} "Installing Voevoda"
LangString Installing ${LANG_RUSSIAN} "Установка «Воеводы»"

LangString Installed ${LANG_ENGLISH} "Voevoda is installed"
LangString Installed ${LANG_RUSSIAN} "«Воевода» установлен"

LangString HowToStart ${LANG_ENGLISH} "It is in the Start menu. A double click on a .voevoda file opens that campaign.$\r$\n$\r$\nStart it once before you leave for the game."
LangString HowToStart ${LANG_RUSSIAN} "Программа есть в меню «Пуск». Кампания открывается двойным щелчком по файлу .voevoda.$\r$\n$\r$\nЗапустите её хотя бы раз до выезда на игру."

LangString StartNow ${LANG_ENGLISH} "Start Voevoda now"
LangString StartNow ${LANG_RUSSIAN} "Запустить «Воеводу»"

LangString Removing ${LANG_ENGLISH} "Removing Voevoda"
LangString Removing ${LANG_RUSSIAN} "Удаление «Воеводы»"

LangString WhatStays ${LANG_ENGLISH} "Only the program is removed. Your campaigns, backups and settings stay."
LangString WhatStays ${LANG_RUSSIAN} "Будет удалена только программа. Кампании, резервные копии и настройки останутся."

LangString StillRunning ${LANG_ENGLISH} "Voevoda is still open. Close it, and press Retry."
LangString StillRunning ${LANG_RUSSIAN} "«Воевода» ещё открыт. Закройте его и повторите."

LangString CannotWrite ${LANG_ENGLISH} "Nothing can be written to $INSTDIR. Start again, and choose a folder of your own."
LangString CannotWrite ${LANG_RUSSIAN} "В папку $INSTDIR нельзя ничего записать. Запустите установку заново и выберите свою папку."

LangString TooOld ${LANG_ENGLISH} "Voevoda needs 64-bit Windows 10, version 1809, or a later one."
LangString TooOld ${LANG_RUSSIAN} "«Воеводе» нужна 64-разрядная Windows 10 версии 1809 или новее."

<?xml version="1.0" encoding="utf-8"?>
<!-- What Qt's own Russian lacks. After a change: .venv/bin/pyside6-lrelease resources/translations/qt_ru.ts -->
<TS version="2.1" language="ru">
<context>
    <name>QFileDialog</name>
    <message><source>&amp;Look in:</source><translation>Папка:</translation></message>
    <message><source>Files of &amp;type:</source><translation>Тип файлов:</translation></message>
</context>
<context>
    <name>QPrintSettingsOutput</name>
    <message><source>Page &amp;Set:</source><translation>Страницы:</translation></message>
</context>
</TS>

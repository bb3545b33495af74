<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-voevoda">
    <comment>Voevoda campaign</comment>
    <comment xml:lang="ru">Кампания «Воеводы»</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="voevoda"/>
    <glob pattern="*.voevoda"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-rondelle">
    <comment>Rondelle deck</comment>
    <sub-class-of type="application/zip"/>
    <icon name="rondelle"/>
    <glob pattern="*.rondelle"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Game of Life pattern (RLE)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle"/>
  </mime-type>
  <mime-type type="application/x-life-cells">
    <comment>Game of Life pattern (plaintext)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells"/>
  </mime-type>
  <mime-type type="application/x-life">
    <comment>Game of Life pattern (Life 1.05 or 1.06)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="application/x-life-macrocell">
    <comment>Game of Life pattern (macrocell)</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
</mime-info>

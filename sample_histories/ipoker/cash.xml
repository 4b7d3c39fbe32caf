<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="7100000001">
  <general>
    <mode>real</mode>
    <gametype>7 Card Stud L $1/$2</gametype>
    <tablename>Harbour, 810000100</tablename>
    <tablecurrency>USD</tablecurrency>
    <currency>EUR</currency>
    <nickname>Ann</nickname>
  </general>
  <game gamecode="6100000001">
    <general>
      <startdate>2013-03-05 20:10:05</startdate>
      <players>
        <player seat="1" name="Mr folds" chips="$40" dealer="0" win="$0" bet="$11.10"/>
        <player seat="3" name="Ann" chips="$25" dealer="0" win="$21.55" bet="$11.10"/>
        <player seat="5" name="Ann Lee" chips="$30" dealer="0" win="$0" bet="$0.35"/>
        <player seat="6" name="" chips="$0" dealer="0" win="$0" bet="$0"/>
      </players>
    </general>
    <round no="0">
      <action no="1" player="Mr folds" type="15" sum="$0.10" cards="[cards]"/>
      <action no="2" player="Ann" type="15" sum="$0.10" cards="[cards]"/>
      <action no="3" player="Ann Lee" type="15" sum="$0.10" cards="[cards]"/>
    </round>
    <round no="1">
    </round>
    <round no="2">
      <cards type="Third Street" player="Mr folds">X X H9</cards>
      <action no="6" player="Mr folds" type="5" sum="$1" cards=""/>
      <cards type="Third Street" player="Ann">HA H10 H3</cards>
      <action no="4" player="Ann" type="16" sum="$0.25" cards=""/>
      <action no="7" player="Ann" type="3" sum="$0.75" cards=""/>
      <cards type="Third Street" player="Ann Lee">X X SQ</cards>
      <action no="5" player="Ann Lee" type="3" sum="$0.25" cards=""/>
      <action no="8" player="Ann Lee" type="0" sum="$0" cards=""/>
    </round>
    <round no="3">
      <cards type="Fourth Street" player="Mr folds">S9</cards>
      <action no="9" player="Mr folds" type="5" sum="$2" cards=""/>
      <cards type="Fourth Street" player="Ann">H7</cards>
      <action no="10" player="Ann" type="3" sum="$2" cards=""/>
    </round>
    <round no="4">
      <cards type="Fifth Street" player="Mr folds">C4</cards>
      <action no="11" player="Mr folds" type="5" sum="$2" cards=""/>
      <cards type="Fifth Street" player="Ann">CQ</cards>
      <action no="12" player="Ann" type="3" sum="$2" cards=""/>
    </round>
    <round no="5">
      <cards type="Sixth Street" player="Mr folds">D2</cards>
      <action no="13" player="Mr folds" type="5" sum="$2" cards=""/>
      <action no="15" player="Mr folds" type="3" sum="$2" cards=""/>
      <cards type="Sixth Street" player="Ann">H5</cards>
      <action no="14" player="Ann" type="23" sum="$4" cards=""/>
    </round>
    <round no="6">
      <cards type="River" player="Mr folds">X</cards>
      <action no="16" player="Mr folds" type="4" sum="$0" cards=""/>
      <action no="18" player="Mr folds" type="3" sum="$2" cards=""/>
      <cards type="River" player="Ann">S8</cards>
      <action no="17" player="Ann" type="5" sum="$2" cards=""/>
    </round>
  </game><game gamecode="6100000002">
    <general>
      <startdate>2013-03-05 20:12:05</startdate>
      <players>
        <player seat="1" name="Mr folds" chips="$28.90" dealer="0" win="$0" bet="$0.35"/>
        <player seat="3" name="Ann" chips="$35.45" dealer="0" win="$3.45" bet="$2.10"/>
        <player seat="5" name="Ann Lee" chips="$29.65" dealer="0" win="$0" bet="$1.10"/>
        <player seat="6" name="" chips="$0" dealer="0" win="$0" bet="$0"/>
      </players>
    </general>
    <round no="0">
      <action no="1" player="Mr folds" type="15" sum="$0.10" cards="[cards]"/>
      <action no="2" player="Ann" type="15" sum="$0.10" cards="[cards]"/>
      <action no="3" player="Ann Lee" type="15" sum="$0.10" cards="[cards]"/>
    </round>
    <round no="1">
    </round>
    <round no="2">
      <cards type="Third Street" player="Mr folds">X X C2</cards>
      <action no="4" player="Mr folds" type="16" sum="$0.25" cards=""/>
      <action no="7" player="Mr folds" type="0" sum="$0" cards=""/>
      <cards type="Third Street" player="Ann">SJ CJ D10</cards>
      <action no="5" player="Ann" type="5" sum="$1" cards=""/>
      <cards type="Third Street" player="Ann Lee">X X HK</cards>
      <action no="6" player="Ann Lee" type="3" sum="$1" cards=""/>
    </round>
    <round no="3">
      <cards type="Fourth Street" player="Ann">H6</cards>
      <action no="9" player="Ann" type="5" sum="$1" cards=""/>
      <cards type="Fourth Street" player="Ann Lee">D3</cards>
      <action no="8" player="Ann Lee" type="4" sum="$0" cards=""/>
      <action no="10" player="Ann Lee" type="0" sum="$0" cards=""/>
    </round>
  </game>
</session>

<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="7100000002">
  <general>
    <mode>real</mode>
    <gametype>7 Card Stud Hi-Lo L $1/$2</gametype>
    <tablename>Quay, 810000101</tablename>
    <tablecurrency>USD</tablecurrency>
    <currency>EUR</currency>
    <nickname>Ann</nickname>
  </general>
  <game gamecode="6100000003">
    <general>
      <startdate>2013-03-05 20:14:05</startdate>
      <players>
        <player seat="1" name="Mr folds" chips="$3.10" dealer="0" win="$4.20" bet="$3.10"/>
        <player seat="3" name="Ann" chips="$20" dealer="0" win="$14.20" bet="$8.10"/>
        <player seat="5" name="Ann Lee" chips="$20" dealer="0" win="$0" bet="$8.10"/>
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
      <cards type="Third Street" player="Mr folds">CA D2 H4</cards>
      <action no="4" player="Mr folds" type="16" sum="$0.25" cards=""/>
      <action no="7" player="Mr folds" type="3" sum="$0.75" cards=""/>
      <cards type="Third Street" player="Ann">DK SK C9</cards>
      <action no="5" player="Ann" type="5" sum="$1" cards=""/>
      <cards type="Third Street" player="Ann Lee">SQ DQ C6</cards>
      <action no="6" player="Ann Lee" type="3" sum="$1" cards=""/>
    </round>
    <round no="3">
      <cards type="Fourth Street" player="Mr folds">S7</cards>
      <action no="10" player="Mr folds" type="3" sum="$1" cards=""/>
      <cards type="Fourth Street" player="Ann">D9</cards>
      <action no="8" player="Ann" type="5" sum="$1" cards=""/>
      <cards type="Fourth Street" player="Ann Lee">H6</cards>
      <action no="9" player="Ann Lee" type="3" sum="$1" cards=""/>
    </round>
    <round no="4">
      <cards type="Fifth Street" player="Mr folds">D8</cards>
      <action no="13" player="Mr folds" type="7" sum="$1" cards=""/>
      <cards type="Fifth Street" player="Ann">HJ</cards>
      <action no="11" player="Ann" type="5" sum="$2" cards=""/>
      <cards type="Fifth Street" player="Ann Lee">CJ</cards>
      <action no="12" player="Ann Lee" type="3" sum="$2" cards=""/>
    </round>
    <round no="5">
      <cards type="Sixth Street" player="Mr folds">CK</cards>
      <cards type="Sixth Street" player="Ann">C3</cards>
      <action no="14" player="Ann" type="5" sum="$2" cards=""/>
      <cards type="Sixth Street" player="Ann Lee">S10</cards>
      <action no="15" player="Ann Lee" type="3" sum="$2" cards=""/>
    </round>
    <round no="6">
      <cards type="River" player="Mr folds">HQ</cards>
      <cards type="River" player="Ann">D10</cards>
      <action no="16" player="Ann" type="5" sum="$2" cards=""/>
      <cards type="River" player="Ann Lee">S2</cards>
      <action no="17" player="Ann Lee" type="3" sum="$2" cards=""/>
    </round>
  </game>
</session>

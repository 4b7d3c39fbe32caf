<description type="HORSE Tournament" stakes="Limit"/>
<game id="52000105-11" starttime="20130305203005" numholecards="7" gametype="77" multigametype="41" realmoney="true" data="20130305|Evening HORSE - 20%3A00|51000001-1|52000105-11|true">
  <players dealer="7">
    <player seat="0" nickname="Mr folds" balance="$3990.00" dealtin="true" />
    <player seat="2" nickname="Ann" balance="$2490.00" dealtin="true" />
    <player seat="4" nickname="Ann Lee" balance="$2990.00" dealtin="true" />
  </players>
  <round id="BLINDS" sequence="1">
    <event sequence="1" type="ANTE" player="0" amount="10.00"/>
    <event sequence="2" type="ANTE" player="2" amount="10.00"/>
    <event sequence="3" type="ANTE" player="4" amount="10.00"/>
  </round>
  <round id="BRING_IN" sequence="2">
    <event sequence="4" type="BRING_IN" player="2" amount="25.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Qs" player="4"/>
    <cards type="HOLE" cards="Ah,Th,3h" player="2"/>
  </round>
  <round id="THIRD_STREET" sequence="3">
    <event sequence="5" type="CALL" player="4" amount="25.00"/>
    <event sequence="6" type="COMPLETE" player="0" amount="100.00"/>
    <event sequence="7" type="CALL" player="2" amount="75.00"/>
    <event sequence="8" type="FOLD" player="4"/>
  </round>
  <round id="FOURTH_STREET" sequence="4">
    <event sequence="9" type="BET" player="0" amount="200.00"/>
    <event sequence="10" type="CALL" player="2" amount="200.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h" player="2"/>
  </round>
  <round id="FIFTH_STREET" sequence="5">
    <event sequence="11" type="BET" player="0" amount="200.00"/>
    <event sequence="12" type="CALL" player="2" amount="200.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc" player="2"/>
  </round>
  <round id="SIXTH_STREET" sequence="6">
    <event sequence="13" type="BET" player="0" amount="200.00"/>
    <event sequence="14" type="RAISE" player="2" amount="400.00"/>
    <event sequence="15" type="CALL" player="0" amount="200.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c,2d" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc,5h" player="2"/>
  </round>
  <round id="SEVENTH_STREET" sequence="7">
    <event sequence="16" type="CHECK" player="0"/>
    <event sequence="17" type="BET" player="2" amount="200.00"/>
    <event sequence="18" type="CALL" player="0" amount="200.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c,2d,null" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc,5h,8s" player="2"/>
  </round>
  <round id="SHOWDOWN" sequence="8">
    <event sequence="19" type="SHOW" player="2"/>
    <event sequence="20" type="MUCK" player="0"/>
    <cards type="SHOWN" cards="Ah,Th,3h,7h,Qc,5h,8s" player="2"/>
    <cards type="MUCKED" cards="Kc,Kd,9h,9s,4c,2d,Jh" player="0"/>
  </round>
  <round id="END_OF_GAME" sequence="9">
    <winner amount="2255.00" uncalled="false" potnumber="1" player="2" hand="Flush Ace High" pottype="n"/>
  </round>
</game>

<game id="52000105-12" starttime="20130305203205" numholecards="7" gametype="77" multigametype="41" realmoney="true" data="20130305|Evening HORSE - 20%3A00|51000001-1|52000105-12|true">
  <players dealer="7">
    <player seat="0" nickname="Mr folds" balance="$2880.00" dealtin="true" />
    <player seat="2" nickname="Ann" balance="$3635.00" dealtin="true" />
    <player seat="4" nickname="Ann Lee" balance="$2955.00" dealtin="true" />
  </players>
  <round id="BLINDS" sequence="1">
    <event sequence="1" type="ANTE" player="0" amount="10.00"/>
    <event sequence="2" type="ANTE" player="2" amount="10.00"/>
    <event sequence="3" type="ANTE" player="4" amount="10.00"/>
  </round>
  <round id="BRING_IN" sequence="2">
    <event sequence="4" type="BRING_IN" player="0" amount="25.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,2c" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Kh" player="4"/>
    <cards type="HOLE" cards="Js,Jc,Td" player="2"/>
  </round>
  <round id="THIRD_STREET" sequence="3">
    <event sequence="5" type="COMPLETE" player="2" amount="100.00"/>
    <event sequence="6" type="CALL" player="4" amount="100.00"/>
    <event sequence="7" type="FOLD" player="0"/>
  </round>
  <round id="FOURTH_STREET" sequence="4">
    <event sequence="8" type="CHECK" player="4"/>
    <event sequence="9" type="BET" player="2" amount="100.00"/>
    <event sequence="10" type="FOLD" player="4"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Kh,3d" player="4"/>
    <cards type="HOLE" cards="Js,Jc,Td,6h" player="2"/>
  </round>
  <round id="END_OF_FOLDED_GAME" sequence="5">
    <event sequence="11" type="MUCK" player="2"/>
    <winner amount="355.00" uncalled="false" potnumber="1" player="2" pottype="n"/>
  </round>
  <round id="END_OF_GAME" sequence="6">
  </round>
</game>

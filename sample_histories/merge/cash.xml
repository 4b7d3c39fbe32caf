<description type="7-Stud" stakes="Limit $1/$2"/>
<game id="52000100-1" starttime="20130305201005" numholecards="7" gametype="39" realmoney="true" data="20130305|Harbour|52000100|52000100-1|false">
  <players dealer="7">
    <player seat="0" nickname="Mr folds" balance="$40.00" dealtin="true" />
    <player seat="2" nickname="Ann" balance="$25.00" dealtin="true" />
    <player seat="4" nickname="Ann Lee" balance="$30.00" dealtin="true" />
    <player seat="6" nickname="Zoë" balance="$12.00" dealtin="false" />
  </players>
  <round id="BLINDS" sequence="1">
    <event sequence="1" type="ANTE" player="0" amount="0.10"/>
    <event sequence="2" type="ANTE" player="2" amount="0.10"/>
    <event sequence="3" type="ANTE" player="4" amount="0.10"/>
  </round>
  <round id="BRING_IN" sequence="2">
    <event sequence="4" type="BRING_IN" player="2" amount="0.25"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Qs" player="4"/>
    <cards type="HOLE" cards="Ah,Th,3h" player="2"/>
  </round>
  <round id="THIRD_STREET" sequence="3">
    <event sequence="5" type="CALL" player="4" amount="0.25"/>
    <event sequence="6" type="COMPLETE" player="0" amount="1.00"/>
    <event sequence="7" type="CALL" player="2" amount="0.75"/>
    <event sequence="8" type="FOLD" player="4"/>
    <event sequence="9" type="CHAT" player="Ann Lee" text="Mr folds folds"/>
  </round>
  <round id="FOURTH_STREET" sequence="4">
    <event sequence="10" type="BET" player="0" amount="2.00"/>
    <event sequence="11" type="CALL" player="2" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h" player="2"/>
  </round>
  <round id="FIFTH_STREET" sequence="5">
    <event sequence="12" type="BET" player="0" amount="2.00"/>
    <event sequence="13" type="CALL" player="2" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc" player="2"/>
  </round>
  <round id="SIXTH_STREET" sequence="6">
    <event sequence="14" type="BET" player="0" amount="2.00"/>
    <event sequence="15" type="RAISE" player="2" amount="4.00"/>
    <event sequence="16" type="CALL" player="0" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c,2d" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc,5h" player="2"/>
  </round>
  <round id="SEVENTH_STREET" sequence="7">
    <event sequence="17" type="CHECK" player="0"/>
    <event sequence="18" type="BET" player="2" amount="2.00"/>
    <event sequence="19" type="CALL" player="0" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,9h,9s,4c,2d,null" player="0"/>
    <cards type="HOLE" cards="Ah,Th,3h,7h,Qc,5h,8s" player="2"/>
  </round>
  <round id="SHOWDOWN" sequence="8">
    <event sequence="20" type="SHOW" player="2"/>
    <event sequence="21" type="MUCK" player="0"/>
    <cards type="SHOWN" cards="Ah,Th,3h,7h,Qc,5h,8s" player="2"/>
    <cards type="MUCKED" cards="Kc,Kd,9h,9s,4c,2d,Jh" player="0"/>
  </round>
  <round id="END_OF_GAME" sequence="9">
    <winner amount="21.55" uncalled="false" potnumber="1" player="2" hand="Flush Ace High" pottype="n"/>
  </round>
</game>

<game id="52000100-2" starttime="20130305201205" numholecards="7" gametype="39" realmoney="true" data="20130305|Harbour|52000100|52000100-2|false">
  <players dealer="7">
    <player seat="0" nickname="Mr folds" balance="$28.90" dealtin="true" />
    <player seat="2" nickname="Ann" balance="$35.45" dealtin="true" />
    <player seat="4" nickname="Ann Lee" balance="$29.65" dealtin="true" />
    <player seat="6" nickname="Zoë" balance="$12.00" dealtin="false" />
  </players>
  <round id="BLINDS" sequence="1">
    <event sequence="1" type="ANTE" player="0" amount="0.10"/>
    <event sequence="2" type="ANTE" player="2" amount="0.10"/>
    <event sequence="3" type="ANTE" player="4" amount="0.10"/>
  </round>
  <round id="BRING_IN" sequence="2">
    <event sequence="4" type="BRING_IN" player="0" amount="0.25"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,2c" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Kh" player="4"/>
    <cards type="HOLE" cards="Js,Jc,Td" player="2"/>
  </round>
  <round id="THIRD_STREET" sequence="3">
    <event sequence="5" type="COMPLETE" player="2" amount="1.00"/>
    <event sequence="6" type="CALL" player="4" amount="1.00"/>
    <event sequence="7" type="FOLD" player="0"/>
  </round>
  <round id="FOURTH_STREET" sequence="4">
    <event sequence="8" type="CHECK" player="4"/>
    <event sequence="9" type="BET" player="2" amount="1.00"/>
    <event sequence="10" type="FOLD" player="4"/>
    <cards type="DRAW_DRAWN_CARDS" cards="null,null,Kh,3d" player="4"/>
    <cards type="HOLE" cards="Js,Jc,Td,6h" player="2"/>
  </round>
  <round id="END_OF_FOLDED_GAME" sequence="5">
    <event sequence="11" type="MUCK" player="2"/>
    <winner amount="3.45" uncalled="false" potnumber="1" player="2" pottype="n"/>
  </round>
  <round id="END_OF_GAME" sequence="6">
  </round>
</game>

<description type="7-Stud H/L8" stakes="Limit $1/$2"/>
<game id="52000101-3" starttime="20130305201405" numholecards="7" gametype="43" realmoney="true" data="20130305|Quay|52000101|52000101-3|false">
  <players dealer="7">
    <player seat="0" nickname="Mr folds" balance="$3.10" dealtin="true" />
    <player seat="2" nickname="Ann" balance="$20.00" dealtin="true" />
    <player seat="4" nickname="Ann Lee" balance="$20.00" dealtin="true" />
    <player seat="6" nickname="Zoë" balance="$12.00" dealtin="false" />
  </players>
  <round id="BLINDS" sequence="1">
    <event sequence="1" type="ANTE" player="0" amount="0.10"/>
    <event sequence="2" type="ANTE" player="2" amount="0.10"/>
    <event sequence="3" type="ANTE" player="4" amount="0.10"/>
  </round>
  <round id="BRING_IN" sequence="2">
    <event sequence="4" type="BRING_IN" player="0" amount="0.25"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,4h" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,6c" player="4"/>
    <cards type="HOLE" cards="Kd,Ks,9c" player="2"/>
  </round>
  <round id="THIRD_STREET" sequence="3">
    <event sequence="5" type="COMPLETE" player="2" amount="1.00"/>
    <event sequence="6" type="CALL" player="4" amount="1.00"/>
    <event sequence="7" type="CALL" player="0" amount="0.75"/>
  </round>
  <round id="FOURTH_STREET" sequence="4">
    <event sequence="8" type="BET" player="2" amount="1.00"/>
    <event sequence="9" type="CALL" player="4" amount="1.00"/>
    <event sequence="10" type="CALL" player="0" amount="1.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,4h,7s" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,6c,6h" player="4"/>
    <cards type="HOLE" cards="Kd,Ks,9c,9d" player="2"/>
  </round>
  <round id="FIFTH_STREET" sequence="5">
    <event sequence="11" type="BET" player="2" amount="2.00"/>
    <event sequence="12" type="CALL" player="4" amount="2.00"/>
    <event sequence="13" type="ALL_IN" player="0" amount="1.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,4h,7s,8d" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,6c,6h,Jc" player="4"/>
    <cards type="HOLE" cards="Kd,Ks,9c,9d,Jh" player="2"/>
  </round>
  <round id="SIXTH_STREET" sequence="6">
    <event sequence="14" type="BET" player="2" amount="2.00"/>
    <event sequence="15" type="CALL" player="4" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,4h,7s,8d,Kc" player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,6c,6h,Jc,Ts" player="4"/>
    <cards type="HOLE" cards="Kd,Ks,9c,9d,Jh,3c" player="2"/>
  </round>
  <round id="SEVENTH_STREET" sequence="7">
    <event sequence="16" type="BET" player="2" amount="2.00"/>
    <event sequence="17" type="CALL" player="4" amount="2.00"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,4h,7s,8d,Kc," player="0"/>
    <cards type="DRAW_DRAWN_CARDS" cards=",,6c,6h,Jc,Ts," player="4"/>
    <cards type="HOLE" cards="Kd,Ks,9c,9d,Jh,3c,Td" player="2"/>
  </round>
  <round id="SHOWDOWN" sequence="8">
    <event sequence="18" type="SHOW" player="2"/>
    <event sequence="19" type="SHOW" player="4"/>
    <event sequence="20" type="SHOW" player="0"/>
    <cards type="SHOWN" cards="Kd,Ks,9c,9d,Jh,3c,Td" player="2"/>
    <cards type="SHOWN" cards="Qs,Qd,6c,6h,Jc,Ts,2s" player="4"/>
    <cards type="SHOWN" cards="Ac,2d,4h,7s,8d,Kc,Qh" player="0"/>
  </round>
  <round id="END_OF_GAME" sequence="9">
    <winner amount="10.00" uncalled="false" potnumber="2" player="2" hand="Two Pair Kings and Nines" pottype="n"/>
    <winner amount="4.20" uncalled="false" potnumber="1" player="2" hand="Two Pair Kings and Nines" pottype="h"/>
    <winner amount="4.20" uncalled="false" potnumber="1" player="0" hand="8-7-4-2-A" pottype="l"/>
  </round>
</game>

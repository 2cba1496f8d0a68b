<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="last_magazine" tilewidth="32" tileheight="32" tilecount="96" columns="8" margin="0" spacing="0" backgroundcolor="#171b30">
 <properties>
  <property name="last_magazine" type="int" value="1" />
 </properties>
 <image source="last_magazine.png" width="256" height="384" />
 <tile id="0" type="concrete" />
 <tile id="1" type="metal" />
 <tile id="2" type="one_way" />
 <tile id="3" type="crumbling" />
 <tile id="4" type="spikes" />
 <tile id="5" type="thin_concrete" />
 <tile id="6" type="thin_metal" />
 <tile id="7" type="slope_se" />
 <tile id="8" type="slope_sw" />
 <tile id="9" type="deflector_se" />
 <tile id="10" type="deflector_sw" />
 <tile id="11" type="deflector_nw" />
 <tile id="12" type="deflector_ne" />
 <tile id="16" type="start" />
 <tile id="17" type="exit" />
 <tile id="18" type="crate" />
 <tile id="19" type="metal_crate" />
 <tile id="20" type="canister" />
 <tile id="21" type="scatter" />
 <tile id="22" type="rail" />
 <tile id="23" type="roller" />
 <tile id="24" type="small_medkit" />
 <tile id="25" type="large_medkit" />
 <tile id="26" type="stim" />
 <tile id="27" type="reclaimer" />
 <tile id="28" type="checkpoint" />
 <tile id="29" type="fragment" />
 <tile id="40" type="thug">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="41" type="robocop">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="42" type="drone">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="43" type="sentry">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="44" type="scavenger">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="45" type="gunner">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="46" type="lurker">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="47" type="snare">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="48" type="warden">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="49" type="bystander">
  <properties>
   <property name="text" type="string" value="" />
   <property name="gives_fragment" type="bool" value="false" />
   <property name="seconds" type="float" value="20.0" />
   <property name="captor" type="object" value="0" />
   <property name="countdown_from" type="object" value="0" />
  </properties>
 </tile>
 <tile id="50" type="pulse">
  <properties>
   <property name="facing" type="string" value="left" />
   <property name="squad" type="string" value="" />
   <property name="sweeps" type="bool" value="false" />
   <property name="still" type="bool" value="false" />
   <property name="returns" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="64" type="door">
  <properties>
   <property name="material" type="string" value="metal" />
   <property name="closes_after" type="float" value="0.0" />
   <property name="by_hand" type="bool" value="false" />
   <property name="shut_in" type="string" value="" />
  </properties>
 </tile>
 <tile id="65" type="door">
  <properties>
   <property name="material" type="string" value="concrete" />
   <property name="closes_after" type="float" value="0.0" />
   <property name="by_hand" type="bool" value="false" />
   <property name="shut_in" type="string" value="" />
  </properties>
 </tile>
 <tile id="66" type="switch">
  <properties>
   <property name="shot_only" type="bool" value="false" />
   <property name="opens" type="object" value="0" />
   <property name="opens 2" type="object" value="0" />
   <property name="opens 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="67" type="switch">
  <properties>
   <property name="shot_only" type="bool" value="true" />
   <property name="opens" type="object" value="0" />
   <property name="opens 2" type="object" value="0" />
   <property name="opens 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="68" type="plate">
  <properties>
   <property name="opens" type="object" value="0" />
   <property name="opens 2" type="object" value="0" />
   <property name="opens 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="69" type="platform">
  <properties>
   <property name="speed" type="float" value="3.0" />
   <property name="pause" type="float" value="0.5" />
   <property name="phase" type="float" value="0.0" />
   <property name="loop" type="bool" value="false" />
   <property name="material" type="string" value="one_way" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="70" type="platform">
  <properties>
   <property name="speed" type="float" value="3.0" />
   <property name="pause" type="float" value="0.5" />
   <property name="phase" type="float" value="0.0" />
   <property name="loop" type="bool" value="false" />
   <property name="material" type="string" value="metal" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="71" type="platform">
  <properties>
   <property name="speed" type="float" value="3.0" />
   <property name="pause" type="float" value="0.5" />
   <property name="phase" type="float" value="0.0" />
   <property name="loop" type="bool" value="false" />
   <property name="material" type="string" value="concrete" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="72" type="laser">
  <properties>
   <property name="direction" type="string" value="down" />
   <property name="on" type="float" value="1.0" />
   <property name="off" type="float" value="1.5" />
   <property name="phase" type="float" value="0.0" />
  </properties>
 </tile>
 <tile id="73" type="laser">
  <properties>
   <property name="direction" type="string" value="up" />
   <property name="on" type="float" value="1.0" />
   <property name="off" type="float" value="1.5" />
   <property name="phase" type="float" value="0.0" />
  </properties>
 </tile>
 <tile id="74" type="laser">
  <properties>
   <property name="direction" type="string" value="left" />
   <property name="on" type="float" value="1.0" />
   <property name="off" type="float" value="1.5" />
   <property name="phase" type="float" value="0.0" />
  </properties>
 </tile>
 <tile id="75" type="laser">
  <properties>
   <property name="direction" type="string" value="right" />
   <property name="on" type="float" value="1.0" />
   <property name="off" type="float" value="1.5" />
   <property name="phase" type="float" value="0.0" />
  </properties>
 </tile>
 <tile id="76" type="supply">
  <properties>
   <property name="kind" type="string" value="stim" />
   <property name="call" type="object" value="0" />
   <property name="call 2" type="object" value="0" />
   <property name="call 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="77" type="supply">
  <properties>
   <property name="kind" type="string" value="crate" />
   <property name="call" type="object" value="0" />
   <property name="call 2" type="object" value="0" />
   <property name="call 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="78" type="supply">
  <properties>
   <property name="kind" type="string" value="metal_crate" />
   <property name="call" type="object" value="0" />
   <property name="call 2" type="object" value="0" />
   <property name="call 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="79" type="supply">
  <properties>
   <property name="kind" type="string" value="canister" />
   <property name="call" type="object" value="0" />
   <property name="call 2" type="object" value="0" />
   <property name="call 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="80" type="saw">
  <properties>
   <property name="speed" type="float" value="3.0" />
   <property name="pause" type="float" value="0.5" />
   <property name="phase" type="float" value="0.0" />
   <property name="loop" type="bool" value="false" />
   <property name="path" type="object" value="0" />
  </properties>
 </tile>
 <tile id="81" type="lock_in">
  <properties>
   <property name="doors" type="object" value="0" />
   <property name="doors 2" type="object" value="0" />
   <property name="doors 3" type="object" value="0" />
  </properties>
 </tile>
 <tile id="82" type="hatch">
  <properties>
   <property name="waves" type="string" value="" />
  </properties>
 </tile>
 <tile id="83" type="sign">
  <properties>
   <property name="text" type="string" value="" />
  </properties>
 </tile>
 <tile id="84" type="terminal">
  <properties>
   <property name="text" type="string" value="" />
  </properties>
 </tile>
 <tile id="85" type="prompt">
  <properties>
   <property name="text" type="string" value="" />
   <property name="until" type="string" value="aim" />
  </properties>
 </tile>
 <tile id="86" type="hunter">
  <properties>
   <property name="delay" type="float" value="20.0" />
  </properties>
 </tile>
 <tile id="87" type="arena">
  <properties>
   <property name="gate" type="object" value="0" />
   <property name="floor" type="object" value="0" />
   <property name="retry" type="object" value="0" />
  </properties>
 </tile>
 <tile id="88" type="barrel">
  <properties>
   <property name="name" type="string" value="" />
  </properties>
 </tile>
 <tile id="89" type="call_point" />
 <tile id="90" type="spot" />
</tileset>

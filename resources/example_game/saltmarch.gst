<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<gameSystem id="saltmarch" name="Saltmarch" revision="1" battleScribeVersion="2.03" authorName="Heerbann" xmlns="http://www.battlescribe.net/schema/gameSystemSchema">
  <readme>Saltmarch is an invented game of warbands on a drowned coast. It shows what game data can do. A usual game has 500 points and 3 Favour.</readme>
  <costTypes>
    <costType id="points" name="pts" defaultCostLimit="500" hidden="false"/>
    <costType id="favour" name="Favour" defaultCostLimit="3" hidden="false"/>
  </costTypes>
  <profileTypes>
    <profileType id="model-profile" name="Model">
      <characteristicTypes>
        <characteristicType id="move" name="Move"/>
        <characteristicType id="fight" name="Fight"/>
        <characteristicType id="aim" name="Aim"/>
        <characteristicType id="armour" name="Armour"/>
        <characteristicType id="wounds" name="Wounds"/>
        <characteristicType id="nerve" name="Nerve"/>
      </characteristicTypes>
    </profileType>
    <profileType id="weapon-profile" name="Weapon">
      <characteristicTypes>
        <characteristicType id="range" name="Range"/>
        <characteristicType id="dice" name="Dice"/>
        <characteristicType id="pierce" name="Pierce"/>
        <characteristicType id="traits" name="Traits"/>
      </characteristicTypes>
    </profileType>
    <profileType id="ability-profile" name="Ability">
      <characteristicTypes>
        <characteristicType id="effect" name="Effect"/>
      </characteristicTypes>
    </profileType>
  </profileTypes>
  <categoryEntries>
    <categoryEntry id="cat-leaders" name="Leaders" hidden="false"/>
    <categoryEntry id="cat-troops" name="Troops" hidden="false"/>
    <categoryEntry id="cat-elites" name="Elites" hidden="false"/>
    <categoryEntry id="cat-support" name="Support" hidden="false"/>
    <categoryEntry id="cat-mercenaries" name="Mercenaries" hidden="false"/>
    <categoryEntry id="cat-infantry" name="Infantry" hidden="false"/>
    <categoryEntry id="cat-mounted" name="Mounted" hidden="false"/>
    <categoryEntry id="cat-beast" name="Beast" hidden="false"/>
    <categoryEntry id="cat-engine" name="Engine" hidden="false"/>
    <categoryEntry id="cat-mystic" name="Mystic" hidden="false"/>
  </categoryEntries>
  <forceEntries>
    <forceEntry id="warband" name="Warband" hidden="false">
      <categoryLinks>
        <categoryLink id="keyword-1" name="Leaders" hidden="false" targetId="cat-leaders" primary="false">
          <modifiers>
            <modifier type="increment" field="most-leaders" value="1">
              <conditions>
                <condition type="atLeast" value="1000" field="limit::points" scope="roster" childId="any" shared="true" includeChildSelections="true" includeChildForces="true"/>
              </conditions>
            </modifier>
          </modifiers>
          <constraints>
            <constraint id="min-1" type="min" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="most-leaders" type="max" value="2" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-2" name="Troops" hidden="false" targetId="cat-troops" primary="false">
          <constraints>
            <constraint id="min-2" type="min" value="2" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-1" type="max" value="6" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-3" name="Elites" hidden="false" targetId="cat-elites" primary="false">
          <modifiers>
            <modifier type="increment" field="most-elites" value="2">
              <conditions>
                <condition type="atLeast" value="1000" field="limit::points" scope="roster" childId="any" shared="true" includeChildSelections="true" includeChildForces="true"/>
              </conditions>
            </modifier>
          </modifiers>
          <constraints>
            <constraint id="most-elites" type="max" value="2" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-4" name="Support" hidden="false" targetId="cat-support" primary="false">
          <constraints>
            <constraint id="max-2" type="max" value="2" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-5" name="Mercenaries" hidden="false" targetId="cat-mercenaries" primary="false">
          <constraints>
            <constraint id="max-3" type="max" value="25" field="limit::points" scope="roster" shared="true" percentValue="true" includeChildSelections="true" includeChildForces="true"/>
          </constraints>
        </categoryLink>
      </categoryLinks>
      <forceEntries>
        <forceEntry id="vanguard" name="Vanguard" hidden="false">
          <constraints>
            <constraint id="max-4" type="max" value="1" field="forces" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
          <rules>
            <rule id="rule-first-ashore" name="First Ashore" hidden="false">
              <description>Before the first round, each unit of the Vanguard may move once.</description>
            </rule>
          </rules>
          <categoryLinks>
            <categoryLink id="keyword-6" name="Leaders" hidden="false" targetId="cat-leaders" primary="false">
              <constraints>
                <constraint id="max-5" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
              </constraints>
            </categoryLink>
            <categoryLink id="keyword-7" name="Troops" hidden="false" targetId="cat-troops" primary="false">
              <constraints>
                <constraint id="min-3" type="min" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
                <constraint id="max-6" type="max" value="2" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
              </constraints>
            </categoryLink>
            <categoryLink id="keyword-8" name="Elites" hidden="false" targetId="cat-elites" primary="false">
              <constraints>
                <constraint id="max-7" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
              </constraints>
            </categoryLink>
          </categoryLinks>
        </forceEntry>
      </forceEntries>
    </forceEntry>
    <forceEntry id="raiding-party" name="Raiding Party" hidden="false">
      <categoryLinks>
        <categoryLink id="keyword-9" name="Leaders" hidden="false" targetId="cat-leaders" primary="false">
          <constraints>
            <constraint id="min-4" type="min" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-8" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-10" name="Troops" hidden="false" targetId="cat-troops" primary="false">
          <constraints>
            <constraint id="min-5" type="min" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-9" type="max" value="3" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
        <categoryLink id="keyword-11" name="Mercenaries" hidden="false" targetId="cat-mercenaries" primary="false">
          <constraints>
            <constraint id="max-10" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
          </constraints>
        </categoryLink>
      </categoryLinks>
    </forceEntry>
  </forceEntries>
  <sharedSelectionEntries>
    <selectionEntry id="sword" name="Sword" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-1" name="Sword" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">0</characteristic>
            <characteristic name="Traits" typeId="traits">–</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="spear" name="Spear" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-2" name="Spear" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">0</characteristic>
            <characteristic name="Traits" typeId="traits">Reach</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-1" name="Reach" hidden="false" targetId="rule-reach" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="pike" name="Pike" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-3" name="Pike" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">1</characteristic>
            <characteristic name="Traits" typeId="traits">Reach</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-2" name="Reach" hidden="false" targetId="rule-reach" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="great-axe" name="Great Axe" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-4" name="Great Axe" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">2</characteristic>
            <characteristic name="Pierce" typeId="pierce">2</characteristic>
            <characteristic name="Traits" typeId="traits">Slow</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-3" name="Slow" hidden="false" targetId="rule-slow" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="knife" name="Knife" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-5" name="Knife" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">0</characteristic>
            <characteristic name="Traits" typeId="traits">–</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="lance" name="Lance" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-6" name="Lance" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">2</characteristic>
            <characteristic name="Pierce" typeId="pierce">1</characteristic>
            <characteristic name="Traits" typeId="traits">Reach</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-4" name="Reach" hidden="false" targetId="rule-reach" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="bow" name="Bow" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-7" name="Bow" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">20"</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">0</characteristic>
            <characteristic name="Traits" typeId="traits">–</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="crossbow" name="Crossbow" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-8" name="Crossbow" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">24"</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">1</characteristic>
            <characteristic name="Traits" typeId="traits">Slow</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-5" name="Slow" hidden="false" targetId="rule-slow" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="pistol" name="Pistol" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-9" name="Pistol" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">8"</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">2</characteristic>
            <characteristic name="Traits" typeId="traits">–</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="harpoon" name="Harpoon" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-10" name="Harpoon" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">10"</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">2</characteristic>
            <characteristic name="Traits" typeId="traits">Snare</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <infoLinks>
        <infoLink id="info-6" name="Snare" hidden="false" targetId="rule-snare" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="staff" name="Staff" hidden="false" collective="true" import="true" type="upgrade">
      <profiles>
        <profile id="profile-11" name="Staff" hidden="false" typeId="weapon-profile" typeName="Weapon">
          <characteristics>
            <characteristic name="Range" typeId="range">Melee</characteristic>
            <characteristic name="Dice" typeId="dice">1</characteristic>
            <characteristic name="Pierce" typeId="pierce">0</characteristic>
            <characteristic name="Traits" typeId="traits">–</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="shield" name="Shield" hidden="false" collective="false" import="true" type="upgrade">
      <infoLinks>
        <infoLink id="info-7" name="Shield Wall" hidden="false" targetId="rule-shield-wall" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="marsh-pony" name="Marsh Pony" hidden="false" collective="false" import="true" type="upgrade">
      <infoLinks>
        <infoLink id="info-8" name="Wader" hidden="false" targetId="rule-wader" type="rule"/>
      </infoLinks>
    </selectionEntry>
    <selectionEntry id="banner" name="Banner" hidden="false" collective="false" import="true" type="upgrade">
      <profiles>
        <profile id="profile-12" name="Banner" hidden="false" typeId="ability-profile" typeName="Ability">
          <characteristics>
            <characteristic name="Effect" typeId="effect">The unit may roll a failed Nerve test again.</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="drummer" name="Drummer" hidden="false" collective="false" import="true" type="upgrade">
      <profiles>
        <profile id="profile-13" name="Drummer" hidden="false" typeId="ability-profile" typeName="Ability">
          <characteristics>
            <characteristic name="Effect" typeId="effect">The unit moves 1" further when it does not charge.</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
    <selectionEntry id="veterans" name="Veterans" hidden="false" collective="false" import="true" type="upgrade">
      <constraints>
        <constraint id="max-11" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
        <constraint id="max-12" type="max" value="2" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <profiles>
        <profile id="profile-14" name="Veterans" hidden="false" typeId="ability-profile" typeName="Ability">
          <characteristics>
            <characteristic name="Effect" typeId="effect">The unit has 1 more Nerve, as its profile shows.</characteristic>
          </characteristics>
        </profile>
      </profiles>
      <costs>
        <cost name="pts" typeId="points" value="10"/>
        <cost name="Favour" typeId="favour" value="1"/>
      </costs>
    </selectionEntry>
    <selectionEntry id="commander" name="Commander" hidden="false" collective="false" import="true" type="upgrade">
      <constraints>
        <constraint id="max-13" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
        <constraint id="max-14" type="max" value="1" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
      </constraints>
      <profiles>
        <profile id="profile-15" name="Commander" hidden="false" typeId="ability-profile" typeName="Ability">
          <characteristics>
            <characteristic name="Effect" typeId="effect">Friendly units within 12" may use this model's Nerve.</characteristic>
          </characteristics>
        </profile>
      </profiles>
    </selectionEntry>
  </sharedSelectionEntries>
  <sharedSelectionEntryGroups>
    <selectionEntryGroup id="relics" name="Relics" hidden="false" collective="false" import="true">
      <constraints>
        <constraint id="max-15" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
      </constraints>
      <selectionEntries>
        <selectionEntry id="drowned-bell" name="Drowned Bell" hidden="false" collective="false" import="true" type="upgrade">
          <constraints>
            <constraint id="max-16" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-17" type="max" value="1" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
          </constraints>
          <profiles>
            <profile id="profile-16" name="Drowned Bell" hidden="false" typeId="ability-profile" typeName="Ability">
              <characteristics>
                <characteristic name="Effect" typeId="effect">Once in a game, ring the bell: every enemy unit within 8" takes a Nerve test.</characteristic>
              </characteristics>
            </profile>
          </profiles>
          <costs>
            <cost name="pts" typeId="points" value="20"/>
            <cost name="Favour" typeId="favour" value="1"/>
          </costs>
        </selectionEntry>
        <selectionEntry id="pilots-lantern" name="Pilot's Lantern" hidden="false" collective="false" import="true" type="upgrade">
          <constraints>
            <constraint id="max-18" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-19" type="max" value="1" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
          </constraints>
          <profiles>
            <profile id="profile-17" name="Pilot's Lantern" hidden="false" typeId="ability-profile" typeName="Ability">
              <characteristics>
                <characteristic name="Effect" typeId="effect">Fog does not shorten the range of friendly units within 6".</characteristic>
              </characteristics>
            </profile>
          </profiles>
          <costs>
            <cost name="pts" typeId="points" value="15"/>
            <cost name="Favour" typeId="favour" value="1"/>
          </costs>
        </selectionEntry>
        <selectionEntry id="sealskin-cloak" name="Sealskin Cloak" hidden="false" collective="false" import="true" type="upgrade">
          <constraints>
            <constraint id="max-20" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-21" type="max" value="1" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
          </constraints>
          <profiles>
            <profile id="profile-18" name="Sealskin Cloak" hidden="false" typeId="ability-profile" typeName="Ability">
              <characteristics>
                <characteristic name="Effect" typeId="effect">The bearer cannot be shot at while standing in water.</characteristic>
              </characteristics>
            </profile>
          </profiles>
          <costs>
            <cost name="pts" typeId="points" value="10"/>
            <cost name="Favour" typeId="favour" value="1"/>
          </costs>
        </selectionEntry>
        <selectionEntry id="moon-chart" name="Moon Chart" hidden="false" collective="false" import="true" type="upgrade">
          <modifiers>
            <modifier type="set" field="hidden" value="true">
              <conditions>
                <condition type="notInstanceOf" value="1" field="selections" scope="ancestor" childId="cat-mystic" shared="true" includeChildSelections="true" includeChildForces="false"/>
              </conditions>
            </modifier>
          </modifiers>
          <constraints>
            <constraint id="max-22" type="max" value="1" field="selections" scope="parent" shared="true" percentValue="false" includeChildSelections="false" includeChildForces="false"/>
            <constraint id="max-23" type="max" value="1" field="selections" scope="roster" shared="true" percentValue="false" includeChildSelections="true" includeChildForces="true"/>
          </constraints>
          <profiles>
            <profile id="profile-19" name="Moon Chart" hidden="false" typeId="ability-profile" typeName="Ability">
              <characteristics>
                <characteristic name="Effect" typeId="effect">Once in a game, turn the tide one step forward or back.</characteristic>
              </characteristics>
            </profile>
          </profiles>
          <costs>
            <cost name="pts" typeId="points" value="25"/>
            <cost name="Favour" typeId="favour" value="1"/>
          </costs>
        </selectionEntry>
      </selectionEntries>
    </selectionEntryGroup>
  </sharedSelectionEntryGroups>
  <sharedRules>
    <rule id="rule-reach" name="Reach" hidden="false">
      <description>Models in the second rank may fight with this weapon too.</description>
    </rule>
    <rule id="rule-slow" name="Slow" hidden="false">
      <description>A model that has moved this round rolls one die fewer with this weapon, but at least one.</description>
    </rule>
    <rule id="rule-snare" name="Snare" hidden="false">
      <description>A unit that is hit by this weapon halves its Move until the end of its next turn.</description>
    </rule>
    <rule id="rule-blast" name="Blast" hidden="false">
      <description>Roll one more die for every five models in the target.</description>
    </rule>
    <rule id="rule-shield-wall" name="Shield Wall" hidden="false">
      <description>A model with a shield has 1 more Armour, as its profile shows.</description>
    </rule>
    <rule id="rule-wader" name="Wader" hidden="false">
      <description>Mud and shallow water do not slow this unit.</description>
    </rule>
    <rule id="rule-ambush" name="Ambush" hidden="false">
      <description>This unit may stay off the table, and arrive in any reeds or water from the second round on.</description>
    </rule>
    <rule id="rule-dread" name="Dread" hidden="false">
      <description>A unit must pass a Nerve test to charge this one.</description>
    </rule>
    <rule id="rule-steady" name="Steady" hidden="false">
      <description>This unit ignores the first Nerve test that it fails in a game.</description>
    </rule>
  </sharedRules>
</gameSystem>

"""The map from xacro's output back to where each element was written."""

import pytest

MAIN = """
<xacro:include filename="my parts/légs.xacro"/> <!--@include-->
<xacro:include filename="my parts/arms.xacro" ns="arms"/> <!--@namespace-->
<xacro:include filename="absent.xacro" optional="true"/>
<xacro:include filename="half.xacro" optional="true"/>
<xacro:property name="shared"><link name="in_property"/></xacro:property> <!--@in_property-->
<xacro:macro name="wrap" params="*one **many">
  <xacro:insert_block name="one"/>
  <xacro:insert_block name="many"/>
  <xacro:insert_block name="shared"/>
</xacro:macro>
<link name="plain"/> <!--@plain-->
<xacro:pair/> <!--@pair-->
<xacro:wrap> <!--@wrap-->
  <link name="in_block"/> <!--@in_block-->
  <many><xacro:leg name="in_many"/></many> <!--@in_many-->
</xacro:wrap>
<xacro:call macro="${'l' + 'eg'}" name="called"/> <!--@call-->
<xacro:arms.arm/> <!--@arm_call-->
<xacro:if value="1"><xacro:unless value="0">
  <link name="conditional"/> <!--@conditional-->
</xacro:unless></xacro:if>
<xacro:element xacro:name="${'link'}" name="made"/> <!--@made-->
<link> <!--@attributed-->
  <xacro:attribute name="name" value="attributed"/>
</link>
<xacro:include filename="my parts/glob_*.xacro"/> <!--@glob-->
"""
LEGS = """
<xacro:macro name="leg" params="name">
\t<!-- é --> <link name="${name}"/> <!--@leg-->
</xacro:macro>
<xacro:macro name="pair">
  <xacro:leg name="nested"/> <!--@inner_call-->
</xacro:macro>
<xacro:include filename="deeper/foot.xacro"/> <!--@inner_include-->
"""
PLACES = {
    "plain": ["plain"],
    "foot": ["foot", "inner_include", "include"],
    "nested": ["leg", "inner_call", "pair"],
    "in_block": ["in_block"],
    "in_many": ["leg", "in_many"],
    "in_property": ["in_property", "wrap"],
    "called": ["leg", "call"],
    "arm": ["arm", "arm_call"],
    "conditional": ["conditional"],
    "made": ["made"],
    "attributed": ["attributed"],
    "first": ["first", "glob"],
    "second": ["second", "glob"],
}


@pytest.fixture
def description(project):
    project.add("my parts/légs.xacro", LEGS)
    project.add("my parts/deeper/foot.xacro", '<link name="foot"/> <!--@foot-->')
    arm = '<xacro:macro name="arm">\n<link name="arm"/> <!--@arm-->\n</xacro:macro>'
    project.add("my parts/arms.xacro", arm)
    failing = '<xacro:macro name="m"><xacro:include filename="no"/></xacro:macro><xacro:m/>'
    project.add("half.xacro", failing)
    project.add("my parts/glob_1.xacro", '<link name="first"/> <!--@first-->')
    project.add("my parts/glob_2.xacro", '<link name="second"/> <!--@second-->')
    return project.load(MAIN)


def test_each_element_knows_its_line_and_the_calls_that_led_there(project, description):
    assert description.problems == []
    places = {link.name: link.element.locate() for link in description.robot.links}
    assert {name: project.names([at, *at.via]) for name, at in places.items()} == PLACES


def test_columns_count_characters_and_steps_are_named(description):
    place = description.robot.link_named["nested"].element.locate()
    assert place.column == len("\t<!-- é --> ") + 1
    assert [(s.kind, s.name, s.column) for s in place.via] == [
        ("macro", "leg", 3),
        ("macro", "pair", 1),
    ]


def test_elements_share_the_description_s_own_source(description):
    assert description.robot.link_named["plain"].element.source is description.source
    assert description.sources[0] is description.source


def test_assumed_properties_are_listed_with_their_values(project):
    expansion = project.load("""
        <xacro:property name="ASSUMED_mass" value="${2 * 3}"/> <!--@mass-->
        <xacro:property name="ASSUMED_broken" value="${$(find absent) + nothing}"/>
        <xacro:property name="other" value="1"/>""").expansion
    found = [(each.name, each.value) for each in expansion.properties]
    assert found == [("ASSUMED_mass", "6"), ("ASSUMED_broken", None)]
    assert project.names([expansion.properties[0].at]) == ["mass"]
    assert expansion.problems == []

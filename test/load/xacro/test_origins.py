"""`Element.value_from`: what a computed value passed through."""

YAML = """
defaults: &defaults
  effort: 5 # @merged
joints:
  wrist:
    <<: *defaults
    limit: !degrees 90 # @limit
    offsets:
      - 0.1
      - 0.2 # @second
"""
MAIN = """
<xacro:arg name="payload" default="2"/> <!--@argument-->
<xacro:arg name="given" default="${radius}"/> <!--@given-->
<xacro:include filename="parts.xacro" ns="parts"/>
<xacro:property name="radius" value="0.1"/> <!--@radius-->
<xacro:property name="load" value="$(arg payload)"/> <!--@load-->
<xacro:property name="twice" value="${2 * radius}"/> <!--@twice-->
<xacro:property name="config" value="${xacro.load_yaml('limits.yaml')}"/>
<xacro:property name="joints" value="${config['joints']}"/>
<xacro:property name="which" value="wrist"/>
<xacro:property name="limit" value="${joints[which].limit}"/> <!--@limit_property-->
<xacro:macro name="inner" params="mass size:=${radius} twice:=^ extra:=^|7"> <!--@inner-->
  <xacro:property name="exported" value="${mass}" scope="parent"/> <!--@exported-->
  <v parameter="${mass}" default="${size}" forwarded="${twice}" fallback="${extra}"/>
</xacro:macro>
<xacro:macro name="outer" params="radius">
  <xacro:inner mass="${radius}"/> <!--@inner_call-->
  <v scoped="${exported}"/>
</xacro:macro>
<xacro:outer radius="${load}"/> <!--@outer_call-->
<v literal="1" property="${radius}" formula="${radius + 1}" ends_at_formula="${twice}"
   given="$(arg given)" function="${xacro.arg('payload')}" several="${load} 0 ${radius}"
   yaml="${limit}" merged="${joints.wrist.effort}" listed="${joints.wrist.offsets[1]}"
   inline="${xacro.load_yaml('limits.yaml')['joints']['wrist']['limit']}"
   namespaced="${parts.width}">
  <xacro:attribute name="set" value="${radius} m"/> <!--@setter-->
</v>
<xacro:property name="radius" value="${radius}" lazy_eval="false"/> <!--@again-->
<v redefined="${radius}"/>
"""
CALLS = ["inner_call", "outer_call", "load", "argument"]
TRAILS = {
    "property": ["radius"],
    "formula": [],
    "ends_at_formula": ["twice"],
    "parameter": CALLS,
    "default": ["inner", *CALLS[1:]],
    "forwarded": ["inner", "twice"],
    "fallback": ["inner"],
    "scoped": ["exported", *CALLS],
    "given": ["given"],
    "function": ["argument"],
    "several": ["argument", "radius"],
    "yaml": ["limit_property", "limit"],
    "merged": ["merged"],
    "listed": ["second"],
    "inline": ["limit"],
    "namespaced": ["width"],
    "set": ["setter", "radius"],
    "redefined": ["again", "radius"],
}


def test_a_plain_look_up_is_followed_to_where_the_value_was_written(project):
    project.add("limits.yaml", YAML)
    project.add("parts.xacro", '<xacro:property name="width" value="3"/> <!--@width-->')
    description = project.load(MAIN, given="4")
    assert description.problems == []
    origins = {k: v for e in description.root.children for k, v in e.value_from.items()}
    assert {name: project.names(steps) for name, steps in origins.items()} == TRAILS
    assert [(step.kind, step.name) for step in origins["yaml"] + origins["parameter"]] == [
        ("property", "limit"),
        ("key", "joints.wrist.limit"),
        ("parameter", "mass"),
        ("parameter", "radius"),
        ("property", "load"),
        ("argument", "payload"),
    ]


def test_a_block_keeps_the_origins_of_the_place_where_it_was_written(project):
    description = project.load("""
        <xacro:property name="x" value="1"/> <!--@outside-->
        <xacro:macro name="m" params="x *block"><xacro:insert_block name="block"/></xacro:macro>
        <xacro:m x="2"><v a="${x}"/></xacro:m>""")
    assert project.names(description.root.find("v").value_from["a"]) == ["outside"]

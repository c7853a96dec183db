<?xml version="1.0"?>
<fontconfig>
  <dir>{{ fonts }}</dir>
  <cachedir prefix="xdg">fourup/fontconfig</cachedir>
  <cachedir>{{ scratch }}</cachedir>
  {% for name, family in generics.items() %}
  <match target="pattern">
    <test name="family" qual="first" compare="eq" ignore-blanks="true"><string>{{ name }}</string></test>
    <edit name="family" mode="assign" binding="strong"><string>{{ family }}</string></edit>
  </match>
  {% endfor %}
  <match target="pattern">
    <edit name="family" mode="append_last" binding="strong">
      {% for family in fallbacks %}<string>{{ family }}</string>{% endfor %}
    </edit>
  </match>
  <match target="font">
    <edit name="antialias" mode="assign"><bool>true</bool></edit>
    <edit name="hinting" mode="assign"><bool>false</bool></edit>
    <edit name="rgba" mode="assign"><const>none</const></edit>
  </match>
</fontconfig>

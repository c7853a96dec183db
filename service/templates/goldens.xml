<?xml version="1.0" encoding="UTF-8"?>
{% macro counts(results) %}
{% set errors = results | selectattr("outcome", "eq", "failed") | list | length %}
tests="{{ results | length }}" failures="{{ results | rejectattr("ok") | list | length - errors }}" errors="{{ errors }}"
{%- endmacro %}
<testsuites name="fourup" {{ counts(report.results) }}>
{% for suite, results in report.results | groupby("suite", case_sensitive=true) %}
  <testsuite name="{{ suite }}" {{ counts(results) }}>
  {% for result in results %}
    <testcase classname="{{ suite }}" name="{{ result.id }}">
    {% if not result.ok %}
      {% set tag = "error" if result.outcome == "failed" else "failure" %}
      <{{ tag }} type="{{ result.outcome }}" message="{{ result.what or result.note }}">{{ result.why | join("\n") }}</{{ tag }}>
    {% endif %}
    </testcase>
  {% endfor %}
  </testsuite>
{% endfor %}
</testsuites>

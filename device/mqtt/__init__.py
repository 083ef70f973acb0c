"""MQTT: the table's side, a second screen's side, and Home Assistant. docs/programmers/mqtt.md has the topics."""

"""brickref doctor: checks each part, and gives the fix for those that fail."""

import argparse
import logging
import sys

from brickref.device.cli.options import add_data
from brickref.device.doctor import control_socket
from brickref.device.errors import complain
from brickref.device.files.data_folder import in_use, insist_on_the_tables_own
from brickref.device.gpio.pins import on_a_laptop
from brickref.device.i18n import Words

# What no program can find out by itself.
_IF_NOT = {
    "check_button_untried": "Press it while the table runs, and check again. NO goes to the pin, COM to ground.",
    "check_lamp": "If not, turn the LED round, and check the transistor and the lamp's supply.",
    "check_buzzer": "If it only clicked, change its kind in Settings > For grown-ups. "
    "If silent, check its + leg and the transistor.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_data(parser)


def run(options: argparse.Namespace) -> int:
    insist_on_the_tables_own(options.data)
    logging.disable(logging.WARNING)  # the findings say it better
    data = options.data.absolute()
    print("Checking." if on_a_laptop() else "Checking. Watch the lamp, and listen for the buzzer.", file=sys.stderr)
    try:
        findings = control_socket.ask(data)
    except control_socket.NoAnswer:
        fix = "restart it" if on_a_laptop() else "use sudo, or restart it with 'sudo systemctl restart brickref'"
        complain(f"The running table does not answer; {fix}.")
        return 1
    if findings is None and sys.platform != "linux" and in_use(data):
        complain("The table is running; choose Settings > For grown-ups > Check-up in its window, or close it first.")
        return 1
    if findings is None:
        from brickref.device.app import standalone_doctor

        print(f"No table is running on {data}, so the parts are opened here.", file=sys.stderr)
        with standalone_doctor.as_the_service(data):
            findings = standalone_doctor.examine(data)
    _print(findings)
    return 0 if all(check.ok for check in findings.checks) else 1


def _print(findings: control_socket.Findings) -> None:
    say = Words().say
    width = max(len(say(check.part)) for check in findings.checks)
    for check in findings.checks:
        print(f"{'ok' if check.ok else 'FIX':3}  {say(check.part):{width}}  {say(check.finding)}")
        if hint := _IF_NOT.get(check.finding.code):
            print(f"{'':3}  {'':{width}}  {hint}")
    if findings.join_url:
        print(f"Phones can join at {findings.join_url}")
        if code := findings.approval_code:
            print(f"To approve one without the button, type {code} into More > Approve this phone, right away.")

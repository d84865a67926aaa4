"""Draws an L on a simulated AxiDraw with the vendor's plotink library, and prints what it learned.

Usage: plotink_client.py PORT
"""

import json
import sys
import time

from plotink import ebb_calc, ebb_motion, ebb_serial  # type: ignore[import-untyped]

STEPS_PER_MM = 80


def main(path: str) -> None:
    port = ebb_serial.testPort(path)
    ebb_motion.sendEnableMotors(port, 1)
    ebb_motion.setPenUpPos(port, 20641)
    ebb_motion.setPenDownPos(port, 15248)
    ebb_motion.sendPenUp(port, 400)
    ebb_motion.doABMove(port, 10 * STEPS_PER_MM, 20 * STEPS_PER_MM, 400)
    ebb_motion.sendPenDown(port, 400)

    # The vendor's arithmetic says how long this accelerating move, 30 mm to the right, takes.
    steps, rate, acceleration = 30 * STEPS_PER_MM, 10_000_000, 30_000
    ticks = ebb_calc.calculate_lm(steps, rate, acceleration)[0]
    ebb_motion.doLowLevelMove(
        port, rate, steps, acceleration, rate, steps, acceleration, 3
    )
    ebb_motion.doABMove(port, 0, 5 * STEPS_PER_MM, 200)
    ebb_motion.sendPenUp(port, 400)
    while int(ebb_serial.query(port, "QG\r"), 16) & 0x0F:
        time.sleep(0.01)

    learned = {
        "is_new_enough": ebb_serial.min_version(port, "2.7.0"),
        "has_power": ebb_motion.queryVoltage(port),
        "pen_is_up": ebb_motion.QueryPenUp(port),
        "resolution": ebb_motion.query_enable_motors(port),
        "steps": ebb_motion.query_steps(port),
        "seconds": 1.8 + ticks * 40e-6,
    }
    print(json.dumps(learned))
    ebb_serial.closePort(port)


if __name__ == "__main__":
    main(sys.argv[1])

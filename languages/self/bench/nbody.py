"""A star and four planets under gravity. Prints the energy before and after, times 10^9."""

from math import sqrt


class Body:
    def __init__(self, mass: float) -> None:
        self.x = self.y = self.z = self.vx = self.vy = self.vz = 0.0
        self.mass = mass


def planet_at(radius: float, mass: float, tilt: float) -> Body:
    planet = Body(mass)
    planet.x, planet.z, planet.vy = radius, radius * tilt, sqrt(40.0 / radius)
    return planet


def energy_of(bodies: list[Body]) -> float:
    energy = 0.0
    for i, a in enumerate(bodies):
        energy += 0.5 * a.mass * (a.vx * a.vx + a.vy * a.vy + a.vz * a.vz)
        for j in range(i + 1, len(bodies)):
            b = bodies[j]
            dx = a.x - b.x
            dy = a.y - b.y
            dz = a.z - b.z
            energy -= a.mass * b.mass / sqrt(dx * dx + dy * dy + dz * dz)
    return energy


def advance(bodies: list[Body], dt: float) -> None:
    for i, a in enumerate(bodies):
        for j in range(i + 1, len(bodies)):
            b = bodies[j]
            dx = a.x - b.x
            dy = a.y - b.y
            dz = a.z - b.z
            squared = dx * dx + dy * dy + dz * dz
            pull = dt / (squared * sqrt(squared))
            a.vx -= dx * b.mass * pull
            a.vy -= dy * b.mass * pull
            a.vz -= dz * b.mass * pull
            b.vx += dx * a.mass * pull
            b.vy += dy * a.mass * pull
            b.vz += dz * a.mass * pull
    for a in bodies:
        a.x += dt * a.vx
        a.y += dt * a.vy
        a.z += dt * a.vz


def run() -> None:
    bodies = [Body(40.0)]
    bodies.append(planet_at(5.0, 0.04, 0.02))
    bodies.append(planet_at(9.5, 0.012, -0.04))
    bodies.append(planet_at(19.0, 0.002, 0.01))
    bodies.append(planet_at(30.0, 0.002, -0.03))
    print(int(energy_of(bodies) * 1000000000.0))
    for _ in range(8500000):
        advance(bodies, 0.01)
    print(int(energy_of(bodies) * 1000000000.0))


run()

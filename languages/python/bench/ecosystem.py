"""An object simulation: grass, rabbits and foxes in a world that wraps around."""

SIZE = 48


class Vector:
    __slots__ = ("x", "y")

    def __init__(self, x: int, y: int) -> None:
        self.x = x
        self.y = y

    def __add__(self, other: "Vector") -> "Vector":
        return Vector((self.x + other.x) % SIZE, (self.y + other.y) % SIZE)


DIRECTIONS = [Vector(1, 0), Vector(0, 1), Vector(-1, 0), Vector(0, -1)]


class Patch:
    def __init__(self) -> None:
        self.grass = 2.0
        self.animals: list[Animal] = []

    def grow(self, sun: float) -> None:
        self.grass = min(4.0, self.grass + 0.125 * sun)


class World:
    def __init__(self) -> None:
        self.seed = 2027
        self.patches = [[Patch() for _ in range(SIZE)] for _ in range(SIZE)]
        self.animals: list[Animal] = []
        self.events: dict[str, int] = {}

    def __getitem__(self, place: Vector) -> Patch:
        return self.patches[place.y][place.x]

    def below(self, limit: int) -> int:
        self.seed = self.seed * 48271 % 2147483647
        return self.seed % limit

    def record(self, animal: "Animal", event: str) -> None:
        key = f"{type(animal).__name__} {event}"
        self.events[key] = self.events.get(key, 0) + 1

    def add(self, animal: "Animal") -> None:
        self.animals.append(animal)
        self[animal.place].animals.append(animal)
        self.record(animal, "born")

    def step(self, day: int) -> None:
        for row in self.patches:
            for patch in row:
                patch.grow(sun=1.5 if day % 100 < 50 else 0.75)
        for species in (Rabbit, Hare, Fox):
            self.add(species(self, Vector(self.below(SIZE), self.below(SIZE))))
        for animal in self.animals[:]:
            if animal.alive:
                animal.act()
        self.animals = [animal for animal in self.animals if animal.alive]


class Animal:
    lifespan = 40
    appetite = 1.0
    breeds_at = 12.0

    def __init__(self, world: World, place: Vector, energy: float = 8.0) -> None:
        self.world = world
        self.place = place
        self.energy = energy
        self.age = 0
        self.alive = True

    @property
    def patch(self) -> Patch:
        return self.world[self.place]

    def appeal(self, patch: Patch) -> float:
        raise NotImplementedError

    def eat(self) -> None:
        raise NotImplementedError

    def move(self) -> None:
        options = [self.place + DIRECTIONS[self.world.below(4)] for _ in range(2)]
        self.patch.animals.remove(self)
        self.place = max(options, key=lambda place: self.appeal(self.world[place]))
        self.patch.animals.append(self)

    def die(self, cause: str) -> None:
        self.alive = False
        self.patch.animals.remove(self)
        self.world.record(self, cause)

    def act(self) -> None:
        self.age += 1
        self.energy -= self.appetite
        self.move()
        self.eat()
        if self.energy <= 0:
            self.die("starved")
        elif self.age > self.lifespan:
            self.die("aged")
        elif self.energy >= self.breeds_at:
            self.energy /= 2
            self.world.add(type(self)(self.world, self.place, energy=self.energy))


class Rabbit(Animal):
    def appeal(self, patch: Patch) -> float:
        return patch.grass - 3 * any(isinstance(other, Fox) for other in patch.animals)

    def eat(self) -> None:
        bite = min(self.patch.grass, 2.0)
        self.patch.grass -= bite
        self.energy += bite


class Hare(Rabbit):
    appetite = 1.125

    def move(self) -> None:
        super().move()
        if self.patch.grass < 1:
            super().move()


class Fox(Animal):
    lifespan = 70
    appetite = 0.5
    breeds_at = 30.0

    def appeal(self, patch: Patch) -> float:
        return sum(isinstance(other, Rabbit) for other in patch.animals)

    def eat(self) -> None:
        for other in self.patch.animals:
            if isinstance(other, Rabbit) and self.world.below(3):
                self.energy += other.energy / 2
                other.die("eaten")
                break


def main() -> None:
    world = World()
    for day in range(1900):
        world.step(day)
    print(len(world.animals), *(count for _, count in sorted(world.events.items())))


main()

# A star and four planets under gravity. Prints the energy before and after, times 10^9.
(|
    body = (| x <- 0.0. y <- 0.0. z <- 0.0. vx <- 0.0. vy <- 0.0. vz <- 0.0. mass <- 0.0 |).

    planetAt: radius Mass: mass Tilt: tilt = (| planet |
        planet: body clone.
        planet x: radius; z: radius * tilt; vy: (40.0 / radius) sqrt; mass: mass.
        planet
    ).

    energyOf: bodies = (| energy <- 0.0 |
        bodies do: [| :a. :i |
            energy: energy + (0.5 * a mass * ((a vx * a vx) + (a vy * a vy) + (a vz * a vz))).
            i + 1 to: bodies length - 1 Do: [| :j. b. dx. dy. dz |
                b: (bodies at: j).
                dx: a x - b x.
                dy: a y - b y.
                dz: a z - b z.
                energy: energy - ((a mass * b mass) / ((dx * dx) + (dy * dy) + (dz * dz)) sqrt)
            ]
        ].
        energy
    ).

    advance: bodies By: dt = (||
        bodies do: [| :a. :i |
            i + 1 to: bodies length - 1 Do: [| :j. b. dx. dy. dz. squared. pull |
                b: (bodies at: j).
                dx: a x - b x.
                dy: a y - b y.
                dz: a z - b z.
                squared: (dx * dx) + (dy * dy) + (dz * dz).
                pull: dt / (squared * squared sqrt).
                a vx: a vx - (dx * b mass * pull).
                a vy: a vy - (dy * b mass * pull).
                a vz: a vz - (dz * b mass * pull).
                b vx: b vx + (dx * a mass * pull).
                b vy: b vy + (dy * a mass * pull).
                b vz: b vz + (dz * a mass * pull)
            ]
        ].
        bodies do: [:a |
            a x: a x + (dt * a vx).
            a y: a y + (dt * a vy).
            a z: a z + (dt * a vz)
        ]
    ).

    run = (| bodies |
        bodies: list clone append: (body clone mass: 40.0).
        bodies append: (planetAt: 5.0 Mass: 0.04 Tilt: 0.02).
        bodies append: (planetAt: 9.5 Mass: 0.012 Tilt: -0.04).
        bodies append: (planetAt: 19.0 Mass: 0.002 Tilt: 0.01).
        bodies append: (planetAt: 30.0 Mass: 0.002 Tilt: -0.03).
        ((energyOf: bodies) * 1000000000.0) asInt printLine.
        8500000 timesRepeat: [advance: bodies By: 0.01].
        ((energyOf: bodies) * 1000000000.0) asInt printLine
    )
|) run

"""Made-up names for players and tables."""

from random import Random

_PEOPLE = (
    *("Ada", "Amir", "Bohdan", "Carla", "Chen", "Dmytro", "Doyle", "Elif", "Farah", "Greta"),
    *("Hugo", "Imani", "Iryna", "Jonas", "José", "Kenji", "Lars", "Léa", "Mateo", "Nadia"),
    *("Noor", "Oksana", "Pavlo", "Priya", "Quinn", "Rosa", "Søren", "Tariq", "Uma", "Vera"),
    *("Wanda", "Yusuf", "Zoë", "Оля", "Тарас", "Old Max", "Mary-Jo", "O'Neil", "Big Lou", "美玲"),
)
_WORDS = (
    *("ace", "bluff", "brick", "chip", "donk", "door", "fish", "grind", "kicker", "lucky"),
    *("nit", "nuts", "owl", "rock", "rolled", "scoop", "shark", "tilt", "wheel", "wolf"),
)
_STARS = (
    *("Adhara", "Alcor", "Bellatrix", "Capella", "Deneb", "Electra", "Fornax", "Gienah"),
    *("Hadar", "Izar", "Kochab", "Lyra", "Mirach", "Naos", "Orion", "Pollux", "Rigel", "Vega"),
)


def person(random: Random) -> str:
    """As a card room knows a player."""
    name = random.choice(_PEOPLE)
    return name if random.random() < 0.5 else f"{name} {random.choice('BDGKLMNPRSVZ')}"


def screen_name(random: Random) -> str:
    first, second = random.choice(_WORDS), random.choice(_WORDS)
    name, number = random.choice(_PEOPLE), random.randrange(1, 100)
    return random.choice(
        (
            f"{name}{number}",
            f"{first}_{second}{number}",
            f"{first.title()}{second.title()}",
            f"{first} {name}",
            f"{number}{first}.{second}",
        )
    )


def table_name(random: Random) -> str:
    return f"{random.choice(_STARS)} {random.randrange(1, 10_000)}"

class ConfigError(Exception):
    pass


def lookup(settings, key):
    try:
        return settings["server"][key]
    except KeyError as error:
        raise ConfigError(f"no setting {key}") from error


settings = {"server": {"name": "local"}}
print(list(settings["server"]))
print(lookup(settings, "name"))
print(lookup(settings, "port"))

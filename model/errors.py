"""The one kind of error that users cause and can mend."""


class InputError(Exception):
    """Bad input. The template stays apart from its values so that it can be translated."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

"""Types of a model's field whose schemas are quick to build. Every command that reads a sheet waits for those."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from affray import Model

T = TypeVar("T")
M = TypeVar("M", bound=Model)


def _by_its_own_model(model: type[Model], _: Any) -> CoreSchema:
    return core_schema.with_info_plain_validator_function(
        lambda given, info: model.model_validate(given, context=info.context)
    )


def made_by(read: Callable[[Any], Any]) -> GetPydanticSchema:
    """Mark a field whose value a function makes. It is dumped with all the fields of its own class."""
    return GetPydanticSchema(lambda *_: core_schema.no_info_plain_validator_function(read))


Nested = Annotated[M, GetPydanticSchema(_by_its_own_model)]
"""A model within another. Its schema is built only when a value is given."""
Instance = Annotated[T, GetPydanticSchema(lambda kind, _: core_schema.is_instance_schema(kind))]
"""A value that a validator has already made. Pydantic's `InstanceOf` also builds a schema of its fields."""

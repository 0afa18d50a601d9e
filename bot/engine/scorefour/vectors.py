"""Vectors of 32 integers for kernels, which LLVM maps to whatever the processor has.

Numba vectorises plain loops too, but checks lengths and overlaps each time, and at this length
the checks cost more than the work. Nothing here checks an index.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending

LANES = 32

_types: Any = numba.types
_extending: Any = extending


class _Vector(_types.Type):  # type: ignore[misc]
    def __init__(self, bits: int) -> None:
        self.llvm = ir.VectorType(ir.IntType(bits), LANES)
        super().__init__(f"Vector{bits}")


@_extending.register_model(_Vector)
class _Model(_extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        super().__init__(manager, vector, vector.llvm)


_NARROW, _WIDE = _Vector(16), _Vector(32)
_intrinsic: Callable[[Any], Callable[..., Any]] = _extending.intrinsic


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.bitcast(builder.gep(array.data, [arguments[1]]), _NARROW.llvm.as_pointer())


def _repeated(builder: Any, number: Any, like: Any) -> Any:
    empty = ir.Constant(like.type, None)
    first = builder.insert_element(
        empty, builder.trunc(number, like.type.element), ir.IntType(32)(0)
    )
    return builder.shuffle_vector(first, empty, ir.Constant(_WIDE.llvm, None))


@_intrinsic
def load(_: Any, array: Any, start: Any) -> Any:
    """From a flat array of int16."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=2)

    return _NARROW(array, _types.int64), emit


@_intrinsic
def store(_: Any, array: Any, start: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=2)

    return _types.void(array, _types.int64, _NARROW), emit


@_intrinsic
def load_wide(_: Any, array: Any, start: Any) -> Any:
    """Like `load`, but widened to 32 bits a lane, so that products fit."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        narrow = builder.load(_address(context, builder, signature, arguments), align=2)
        return builder.sext(narrow, _WIDE.llvm)

    return _WIDE(array, _types.int64), emit


def _lane_by_lane(instruction: str) -> Callable[..., Any]:
    """The second operand is a vector of the same width, or one number for every lane."""

    def operation(_: Any, left: Any, right: Any) -> Any:
        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            first, second = arguments
            second = second if right == left else _repeated(builder, second, first)
            if instruction in "<>":
                return builder.select(
                    builder.icmp_signed(instruction, first, second), first, second
                )
            return getattr(builder, instruction)(first, second)

        return left(left, left if right == left else _types.int64), emit

    return _intrinsic(operation)


plus, minus, times, shifted_right, least, most = map(
    _lane_by_lane, ("add", "sub", "mul", "ashr", "<", ">")
)


@_intrinsic
def total(_: Any, vector: Any) -> Any:
    """The sum of a wide vector's lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(32), [_WIDE.llvm])
        name = f"llvm.vector.reduce.add.v{LANES}i32"
        add_up = builder.module.declare_intrinsic(name, fnty=kind)
        return builder.sext(builder.call(add_up, arguments), ir.IntType(64))

    return _types.int64(_WIDE), emit

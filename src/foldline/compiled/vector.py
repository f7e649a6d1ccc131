"""Eight floats as one value, for kernels. It names no instruction, so LLVM lowers it for any processor.

Arrays are flat and contiguous. An array of uint16 holds the short floats of `shortfloat.py`.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types import containers
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import NDArray

from foldline.compiled import shortfloat
from foldline.compiled.lanes import LANES, WORD


class Vector(Protocol):
    def __add__(self, other: "Vector") -> "Vector": ...
    def __sub__(self, other: "Vector") -> "Vector": ...
    def __mul__(self, other: "Vector") -> "Vector": ...
    def __truediv__(self, other: "Vector") -> "Vector": ...


Floats: TypeAlias = NDArray[np.float32]
Stored: TypeAlias = NDArray[np.float32] | NDArray[np.uint16]


class _VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(name="foldline.Vector")


_VECTOR = _VectorType()
_INT = ir.IntType(32)
_FLOATS, _INTS, _SHORTS = (ir.VectorType(kind, LANES) for kind in (ir.FloatType(), _INT, ir.IntType(16)))


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _FLOATS)


def _primitive(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a kernel function from one that emits its code. A parameter of None takes any array."""

    def define(emit: Callable[..., Any]) -> Any:
        def typed(_: Any, *given: Any) -> Any:
            kinds = [kind or actual for kind, actual in zip(parameters, given, strict=True)]

            def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
                arguments = [
                    _Array(context, builder, kind, value) if isinstance(kind, types.Array) else value
                    for kind, value in zip(kinds, values, strict=True)
                ]
                return emit(builder, *arguments) or context.get_dummy_value()

            return result(*kinds), generate

        # Numba reads the number of arguments from the function's own signature.
        by_count: dict[int, Callable[..., Any]] = {
            1: lambda context, a: typed(context, a),
            2: lambda context, a, b: typed(context, a, b),
            3: lambda context, a, b, c: typed(context, a, b, c),
            4: lambda context, a, b, c, d: typed(context, a, b, c, d),
        }
        return intrinsic(by_count[len(parameters)])

    return define


def _vector_primitive(*parameters: Any) -> Callable[[Callable[..., Any]], Callable[..., Vector]]:
    return _primitive(_VECTOR, *parameters)


class _Array:
    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        self._context, self._builder = context, builder
        self._array = context.make_array(kind)(context, builder, value)
        self.is_short = kind.dtype == types.uint16

    def address(self, at: Any, count: int) -> Any:
        if numba.config.BOUNDSCHECK and count:
            for place in (at, self._builder.add(at, at.type(count - 1))):
                cgutils.do_boundscheck(self._context, self._builder, place, self._array.nitems)
        return self._builder.gep(self._array.data, [at])

    def vector(self, at: Any) -> Any:
        return self._builder.bitcast(
            self.address(at, LANES), (_SHORTS if self.is_short else _FLOATS).as_pointer()
        )


def _each(kind: Any, number: float) -> Any:
    return ir.Constant(kind, [number] * LANES)


def _shuffle(builder: Any, one: Any, other: Any, places: Sequence[int]) -> Any:
    return builder.shuffle_vector(one, other, ir.Constant(_INTS, list(places)))


def _pick(builder: Any, comparison: str, one: Any, other: Any) -> Any:
    return builder.select(builder.fcmp_ordered(comparison, one, other), one, other)


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """Three rounds of shuffles: of single floats, of pairs, then of halves."""
    for gap, low, high in (
        (1, (0, 8, 1, 9, 4, 12, 5, 13), (2, 10, 3, 11, 6, 14, 7, 15)),
        (2, (0, 1, 8, 9, 4, 5, 12, 13), (2, 3, 10, 11, 6, 7, 14, 15)),
        (4, (0, 1, 2, 3, 8, 9, 10, 11), (4, 5, 6, 7, 12, 13, 14, 15)),
    ):
        for one in (place for place in range(LANES) if not place & gap):
            pair = rows[one], rows[one + gap]
            rows[one], rows[one + gap] = _shuffle(builder, *pair, low), _shuffle(builder, *pair, high)
    return [rows[place] for place in (0, 2, 1, 3, 4, 6, 5, 7)]


@_vector_primitive(None, types.int64)
def load(builder: Any, array: _Array, at: Any) -> Any:
    """`load(array, at)`: the eight floats from `at` on."""
    loaded = builder.load(array.vector(at), align=2)
    if not array.is_short:
        return loaded
    bits = builder.add(builder.zext(loaded, _INTS), _each(_INTS, shortfloat.BIAS))
    return builder.bitcast(builder.shl(bits, _each(_INTS, shortfloat.DROPPED_BITS)), _FLOATS)


@_primitive(types.none, None, types.int64, _VECTOR)
def store(builder: Any, array: _Array, at: Any, vector: Any) -> None:
    """`store(array, at, vector)`"""
    if array.is_short:
        vector = _pick(builder, ">", vector, _each(_FLOATS, shortfloat.SMALLEST))
        vector = _pick(builder, "<", vector, _each(_FLOATS, shortfloat.LARGEST))
        bits = builder.add(builder.bitcast(vector, _INTS), _each(_INTS, shortfloat.ROUNDING))
        vector = builder.trunc(builder.lshr(bits, _each(_INTS, shortfloat.DROPPED_BITS)), _SHORTS)
    builder.store(vector, array.vector(at), align=2)


@_vector_primitive(types.float32)
def spread(builder: Any, number: Any) -> Any:
    """`spread(number)`: the same number in every lane."""
    first = builder.insert_element(ir.Constant(_FLOATS, ir.Undefined), number, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


@_vector_primitive(_VECTOR, _VECTOR)
def larger(builder: Any, one: Any, other: Any) -> Any:
    """`larger(one, other)`, lane by lane."""
    return _pick(builder, ">", one, other)


_ROWS = containers.UniTuple(types.int64, LANES)


@_primitive(containers.UniTuple(_VECTOR, LANES), None, _ROWS, types.int64)
def load_across(builder: Any, array: _Array, rows: Any, at: Any) -> Any:
    """`load_across(array, rows, at)`: for eight columns from `at` on, a vector across the eight rows."""
    places = [builder.add(row, at) for row in cgutils.unpack_tuple(builder, rows)]
    loaded = [builder.load(array.vector(place), align=4) for place in places]
    return cgutils.pack_array(builder, _transposed(builder, loaded))


@_primitive(types.none, None, _ROWS, types.int64, None)
def store_across(builder: Any, array: _Array, rows: Any, at: Any, tile: _Array) -> None:
    """`store_across(array, rows, at, tile)`: the reverse of `load_across`, from a tile of eight vectors."""
    columns = [builder.load(tile.vector(at.type(LANES * lane)), align=4) for lane in range(LANES)]
    for row, vector in zip(cgutils.unpack_tuple(builder, rows), _transposed(builder, columns), strict=True):
        builder.store(vector, array.vector(builder.add(row, at)), align=4)


@_primitive(types.int64, None, types.int64)
def look_up(builder: Any, table: _Array, at: Any) -> Any:
    """`look_up(table, at)`: an unsigned entry, without Python's test for a negative index."""
    return builder.zext(builder.load(table.address(at, 1)), at.type)


@_primitive(types.int64, None, types.int64)
def look_up_word(builder: Any, table: _Array, at: Any) -> Any:
    """`look_up_word(table, at)`: four 16-bit entries, the first in the lowest bits."""
    return builder.load(builder.bitcast(table.address(at, WORD), at.type.as_pointer()), align=2)


@_primitive(types.none, None, types.int64)
def prefetch(builder: Any, array: _Array, at: Any) -> None:
    """`prefetch(array, at)`: ask for memory early. A place outside the array does no harm."""
    address = builder.bitcast(array.address(at, 0), cgutils.voidptr_t)
    kind = ir.FunctionType(ir.VoidType(), [address.type, _INT, _INT, _INT])
    reading, to_second_level, data = _INT(0), _INT(2), _INT(1)
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    builder.call(function, [address, reading, to_second_level, data])


@_primitive(types.int64, None)
def take_ticket(builder: Any, counter: _Array) -> Any:
    """`take_ticket(counter)`: its first entry, counted up so that no two threads get the same number."""
    number = ir.IntType(64)
    return builder.atomic_rmw("add", counter.address(number(0), 1), number(1), "monotonic")


def _define_operator(instruction: str, *symbols: Callable[..., Any]) -> None:
    @_vector_primitive(_VECTOR, _VECTOR)
    def apply(builder: Any, one: Any, other: Any) -> Any:
        return getattr(builder, instruction)(one, other, flags=("contract",))

    def choose(one: Any, other: Any) -> Any:
        return (lambda one, other: apply(one, other)) if one == other == _VECTOR else None

    for symbol in symbols:
        overload(symbol, strict=False, jit_options={"forceinline": True})(choose)


_define_operator("fadd", operator.add, operator.iadd)
_define_operator("fsub", operator.sub)
_define_operator("fmul", operator.mul)
_define_operator("fdiv", operator.truediv)

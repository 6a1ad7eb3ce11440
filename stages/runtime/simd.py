"""A numba value that holds LANES float32 numbers in vector registers.

LLVM's own vectoriser does not keep a tile of sums in registers, so the kernels spell it out with this
type. The code is plain LLVM vector arithmetic, which compiles for any CPU. Lanes never mix, so a frame's
result does not depend on its neighbours.
"""

import hashlib
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from itertools import product
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, overload, register_model

from sidlab.stages.types import Float32

_FEATURES = numba.config.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = binding.get_host_cpu_features().flatten()
_WIDTH = 16 if "+avx512f" in _FEATURES else 8
_REGISTERS = 3  # four sums, an input and a factor then fill the 16 registers of AVX2
LANES = _WIDTH * _REGISTERS

_FLOATS = ir.VectorType(ir.FloatType(), _WIDTH)
_INTEGERS = ir.VectorType(ir.IntType(32), _WIDTH)
_BUNDLE = ir.ArrayType(_FLOATS, _REGISTERS)
_SOURCE_DIGEST = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:8]


def kernel(function: Callable[..., Any]) -> Any:
    """Compile once for each install. numba's cache watches only the kernel's own file: name this one too."""
    function.__qualname__ += f"_{_SOURCE_DIGEST}"
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # with no folder to write in, each process compiles for itself
        compiled.enable_caching()
    return compiled


inlined: Callable[[Callable[..., Any]], Any] = numba.njit(forceinline=True, error_model="numpy")
_intrinsic: Callable[[Callable[..., Any]], Any] = intrinsic


@inlined
def aligned(size: int) -> Float32:
    """Zeros that start on a cache line, so that no vector straddles two."""
    spare = np.zeros(size + 16, np.float32)
    skip = (-np.int64(spare.ctypes.data) % 64) // 4
    return spare[skip : skip + size]


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _BUNDLE))


def _bundle(builder: Any, registers: list[Any]) -> Any:
    return cgutils.pack_array(builder, registers)


def _addresses(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> list[Any]:
    start = builder.gep(context.make_array(kind)(context, builder, array).data, [offset])
    steps = [ir.Constant(ir.IntType(64), register * _WIDTH) for register in range(_REGISTERS)]
    return [builder.bitcast(builder.gep(start, [step]), _FLOATS.as_pointer()) for step in steps]


@_intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """LANES numbers from a flat offset in a contiguous float32 array. Bounds are not checked."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        addresses = _addresses(context, builder, array, *values)
        return _bundle(builder, [builder.load(address, align=4) for address in addresses])

    return _lanes(array, types.intp), emit


@_intrinsic
def store(_: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        for register, address in enumerate(_addresses(context, builder, array, *values[:2])):
            builder.store(builder.extract_value(values[2], register), address, align=4)

    return types.void(array, types.intp, _lanes), emit


@_intrinsic
def gather(_: Any, array: Any, offset: Any, stride: Any) -> Any:
    """LANES numbers, a stride apart."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.gep(context.make_array(array)(context, builder, values[0]).data, [values[1]])
        registers = [ir.Constant(_FLOATS, None)] * _REGISTERS
        for register, lane in product(range(_REGISTERS), range(_WIDTH)):
            number, place = builder.load(address), ir.Constant(ir.IntType(32), lane)
            registers[register] = builder.insert_element(registers[register], number, place)
            address = builder.gep(address, [values[2]])
        return _bundle(builder, registers)

    return _lanes(array, types.intp, types.intp), emit


@_intrinsic
def fence(_: Any) -> Any:
    """Emits nothing, but later loads stay loads: LLVM cannot hoist them into registers that sums need."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    return types.void(), emit


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, None), number, ir.Constant(ir.IntType(32), 0))
    return _bundle(builder, [builder.shuffle_vector(first, first, ir.Constant(_INTEGERS, None))] * _REGISTERS)


@_intrinsic
def splat(_: Any, number: Any) -> Any:
    """One number in every lane."""
    return _lanes(types.float32), lambda context, builder, signature, values: _spread(builder, values[0])


@_intrinsic
def broadcast(_: Any, array: Any, offset: Any) -> Any:
    """The number at a flat offset, in every lane."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        return _spread(builder, builder.load(builder.gep(data, [values[1]])))

    return _lanes(array, types.intp), emit


def _lanewise(operation: Callable[..., Any], *operands: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpacked = [cgutils.unpack_tuple(builder, value) for value in values]
        return _bundle(builder, [operation(builder, *registers) for registers in zip(*unpacked, strict=True)])

    return _lanes(*operands), emit


def _llvm(name: str, *operands: Any) -> Any:
    def call(builder: Any, *registers: Any) -> Any:
        kind = ir.FunctionType(_FLOATS, [_FLOATS] * len(registers))
        function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{_WIDTH}f32")
        return builder.call(function, registers)

    return _lanewise(call, *operands)


@_intrinsic
def fma(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, fused where the CPU can."""
    return _llvm("fmuladd", a, b, c)


@_intrinsic
def sqrt(_: Any, a: Any) -> Any:
    return _llvm("sqrt", a)


@_intrinsic
def where_above(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def select(builder: Any, x: Any, y: Any, *choices: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", x, y), *choices)

    return _lanewise(select, a, b, then, otherwise)


@_intrinsic
def all_above(_: Any, a: Any, b: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(*(cgutils.unpack_tuple(builder, value) for value in values), strict=True)
        above = reduce(builder.and_, [builder.fcmp_ordered(">", x, y) for x, y in pairs])
        mask = ir.IntType(_WIDTH)
        return builder.icmp_signed("==", builder.bitcast(above, mask), mask(-1))

    return types.boolean(a, b), emit


@inlined
def maximum(a: Any, b: Any) -> Any:
    return where_above(a, b, a, b)


def _on_bits(change: Callable[[Any, Any], Any], operand: Any) -> Any:
    return _lanewise(
        lambda builder, x: builder.bitcast(change(builder, builder.bitcast(x, _INTEGERS)), _FLOATS), operand
    )


@_intrinsic
def _low_bits_as_exponent(_: Any, a: Any) -> Any:
    return _on_bits(lambda builder, bits: builder.shl(bits, _INTEGERS(23)), a)


@_intrinsic
def _biased_exponent(_: Any, a: Any) -> Any:
    return _on_bits(lambda builder, bits: builder.sitofp(builder.lshr(bits, _INTEGERS(23)), _FLOATS), a)


@_intrinsic
def _mantissa(_: Any, a: Any) -> Any:
    fraction, one = _INTEGERS(0x007FFFFF), _INTEGERS(0x3F800000)
    return _on_bits(lambda builder, bits: builder.or_(builder.and_(bits, fraction), one), a)


def _define_operator(symbol: Any, instruction: str) -> None:
    @_intrinsic
    def apply(_: Any, a: Any, b: Any) -> Any:
        return _lanewise(lambda builder, x, y: getattr(builder, instruction)(x, y), a, b)

    overload(symbol, jit_options={"forceinline": True})(
        lambda a, b: (lambda a, b: apply(a, b)) if a == b == _lanes else None
    )


for _symbol, _instruction in [
    (operator.add, "fadd"),
    (operator.sub, "fsub"),
    (operator.mul, "fmul"),
    (operator.truediv, "fdiv"),
]:
    _define_operator(_symbol, _instruction)


EXP2_GAIN = 1 / 0.00958285  # makes the polynomial's first coefficient 1, which saves a multiplication


@inlined
def exp2_table(lowest: float) -> Float32:
    """The constants of `add_exp2`. They are in memory so that a `fence` can keep them there."""
    rounder = 1.5 * 2**23 + 127  # adding it to x leaves round(x) + 127 in the low bits
    cubic, square, linear = 0.05590642 * EXP2_GAIN, 0.24024099 * EXP2_GAIN, 0.69312419 * EXP2_GAIN
    return np.array([lowest, rounder, cubic, square, linear, EXP2_GAIN], np.float32)


@inlined
def add_exp2(total: Any, x: Any, table: Float32) -> Any:
    """total + EXP2_GAIN·2^max(x, lowest), for exponents from -126 to 120; relative error under 3e-6."""
    x, rounder = maximum(x, broadcast(table, 0)), broadcast(table, 1)
    rounded = x + rounder
    rest = x - (rounded - rounder)
    power = fma(rest, rest + broadcast(table, 2), broadcast(table, 3))
    power = fma(rest, fma(rest, power, broadcast(table, 4)), broadcast(table, 5))
    return fma(power, _low_bits_as_exponent(rounded), total)


@inlined
def log2(x: Any) -> Any:
    """By the series of atanh, with an absolute error under 1e-6."""
    one, mantissa = splat(1.0), _mantissa(x)
    ratio = (mantissa - one) / (mantissa + one)
    square, series = ratio * ratio, splat(1 / 11)
    for divisor in (9.0, 7.0, 5.0, 3.0, 1.0):
        series = fma(series, square, splat(1 / divisor))
    return fma(series * ratio, splat(2.8853900817779268), _biased_exponent(x) - splat(127.0))

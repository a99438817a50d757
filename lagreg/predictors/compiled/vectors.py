"""Matrix products for compiled code, with a fixed order of summation.

BLAS rounds a row of X @ P differently when the row comes alone and when it comes in a block. Here every
entry is one chain of multiply-adds in index order, so streaming and batch agree to the last bit. Rows of
`out` and `right` are contiguous, and their length is a multiple of PADDING.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic

PADDING = 8

# A tile of accumulators fills the vector registers: 32 of 8 lanes with AVX-512, and 16 of 4 otherwise.
_WIDE = "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2]
_LANES, _TILE_ROWS = (8, 8) if _WIDE else (4, 4)
# Widths in vectors, each used while it fits.
_BLOCK_TILES, _ROW_TILES = (3, 2, 1), (8, 4, 2, 1) if _WIDE else (8, 4, 2)
_VECTOR = ir.VectorType(ir.DoubleType(), _LANES)


class _Matrix:
    """Emits the loads and stores of an array. A vector counts as a matrix of one row."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        array = context.make_array(kind)(context, builder, value)
        self.builder, self.data = builder, array.data
        self.rows, self.columns = [cgutils.intp_t(1), *cgutils.unpack_tuple(builder, array.shape)][-2:]
        self.strides = [cgutils.intp_t(0), *cgutils.unpack_tuple(builder, array.strides)][-2:]

    def address(self, i: Any, j: Any, kind: Any = _VECTOR) -> Any:
        emit = self.builder
        column_stride = cgutils.intp_t(8) if kind is _VECTOR else self.strides[1]
        offset = emit.add(emit.mul(i, self.strides[0]), emit.mul(j, column_stride))
        return emit.bitcast(emit.gep(emit.bitcast(self.data, cgutils.voidptr_t), [offset]), kind.as_pointer())

    def load(self, i: Any, j: Any) -> Any:
        return self.builder.load(self.address(i, j), align=8)

    def broadcast(self, i: Any, j: Any) -> Any:
        return _broadcast(self.builder, self.builder.load(self.address(i, j, ir.DoubleType())))


def _broadcast(emit: Any, number: Any) -> Any:
    first = emit.insert_element(_VECTOR(None), number, cgutils.int32_t(0))
    return emit.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, _LANES)(None))


def _matrices(context: Any, emit: Any, signature: Any, values: Any) -> list[_Matrix]:
    return [_Matrix(context, emit, *pair) for pair in zip(signature.args, values, strict=True)]


def _call(emit: Any, name: str, kind: Any, *arguments: Any, **flags: Any) -> Any:
    signature = ir.FunctionType(kind, [argument.type for argument in arguments])
    function = cgutils.get_or_insert_function(emit.module, signature, f"llvm.{name}.v{_LANES}f64")
    return emit.call(function, arguments, **flags)


def _accumulate(emit: Any, total: Any, a: Any, b: Any) -> None:
    emit.store(_call(emit, "fmuladd", _VECTOR, a, b, emit.load(total)), total)


def _cover(emit: Any, length: Any, sizes: list[int], body: Callable[[Any, int], None]) -> None:
    """Loops that cover range(length) with pieces of the first size, the rest with the next, and so on."""
    start = cgutils.intp_t(0)
    for size in sizes:
        step = cgutils.intp_t(size)
        stop = emit.sub(length, emit.urem(emit.sub(length, start), step))
        with cgutils.for_range_slice(emit, start, stop, step) as (position, _):
            body(position, size)
        start = stop


def _tile(out: _Matrix, left: _Matrix, right: _Matrix, rows: list, columns: list, mode: str) -> None:
    emit = out.builder
    totals = {
        (i, j): cgutils.alloca_once_value(emit, out.load(i, j) if mode != "=" else _VECTOR(None))
        for i in rows
        for j in columns
    }
    with cgutils.for_range(emit, left.columns) as loop:
        vectors = {j: right.load(loop.index, j) for j in columns}
        for i in rows:
            factor = left.broadcast(i, loop.index)
            for j in columns:
                _accumulate(emit, totals[i, j], emit.fneg(factor) if mode == "-=" else factor, vectors[j])
    for (i, j), total in totals.items():
        emit.store(emit.load(total), out.address(i, j), align=8)


def _matrix_product(mode: str) -> Any:
    def generate(context: Any, emit: Any, signature: Any, values: Any) -> None:
        out, left, right = _matrices(context, emit, signature, values)
        height, widths = (_TILE_ROWS, _BLOCK_TILES) if signature.args[0].ndim == 2 else (1, _ROW_TILES)

        def panel(column: Any, width: int) -> None:
            columns = [emit.add(column, cgutils.intp_t(k)) for k in range(0, width, _LANES)]

            def tile(row: Any, _: int) -> None:
                rows = [emit.add(row, cgutils.intp_t(k)) for k in range(height)]
                _tile(out, left, right, rows, columns, mode)

            _cover(emit, out.rows, [height], tile)

        _cover(emit, out.columns, [_LANES * width for width in widths], panel)

    return intrinsic(lambda _, out, left, right: (types.none(out, left, right), generate))


# Each takes (out, left, right) and applies left @ right to `out`: one vector, or a multiple of PADDING rows.
set_product, add_product, subtract_product = map(_matrix_product, ["=", "+=", "-="])


@intrinsic
def dot(_: Any, first: Any, second: Any) -> Any:
    """The inner product of two padded vectors."""

    def generate(context: Any, emit: Any, signature: Any, values: Any) -> Any:
        a, b = _matrices(context, emit, signature, values)
        totals = [cgutils.alloca_once_value(emit, _VECTOR(None)) for _ in range(2)]

        def piece(column: Any, width: int) -> None:
            for total, offset in zip(totals, range(0, width, _LANES), strict=False):
                at = cgutils.intp_t(0), emit.add(column, cgutils.intp_t(offset))
                _accumulate(emit, total, a.load(*at), b.load(*at))

        _cover(emit, a.columns, [2 * _LANES, _LANES] if _WIDE else [PADDING], piece)
        lanes, zero = emit.fadd(*map(emit.load, totals)), ir.DoubleType()(-0.0)
        return _call(emit, "vector.reduce.fadd", zero.type, zero, lanes, fastmath=("reassoc",))

    return types.float64(first, second), generate


def _entrywise(adds: bool) -> Any:
    def generate(context: Any, emit: Any, signature: Any, values: Any) -> None:
        def reader(kind: Any, value: Any) -> Callable[..., Any]:
            if kind == types.float64:
                return lambda *_: _broadcast(emit, value)
            return _Matrix(context, emit, kind, value).load

        out = _Matrix(context, emit, signature.args[0], values[0])
        factors = list(map(reader, signature.args[1:], values[1:]))

        def piece(column: Any, width: int) -> None:
            for offset in range(0, width, _LANES):
                at = cgutils.intp_t(0), emit.add(column, cgutils.intp_t(offset))
                a, b = (read(*at) for read in factors)
                value = _call(emit, "fmuladd", _VECTOR, a, b, out.load(*at)) if adds else emit.fmul(a, b)
                emit.store(value, out.address(*at), align=8)

        _cover(emit, out.columns, [PADDING], piece)

    return intrinsic(lambda _, out, first, second: (types.none(out, first, second), generate))


# Each takes (out, first, second) and applies first * second to `out`. A factor is a vector or a number.
multiply, add_multiple = map(_entrywise, [False, True])


@intrinsic
def keep_small(_: Any) -> Any:
    """Stop LLVM from unrolling and vectorising the caller's loops. It is slow to, and gains nothing here."""
    return types.none(), lambda context, emit, signature, values: emit.function.attributes.add("optsize")

"""What makes the kernel machine code where numba is installed. Elsewhere the same functions run as Python."""

from collections import Counter
from collections.abc import Callable
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, TypeVar, cast

from affray.sim.kernel.ops import Words

Function = TypeVar("Function", bound=Callable[..., object])

COMPILED = find_spec("numba") is not None

if COMPILED and not TYPE_CHECKING:
    import numpy
    from llvmlite import ir
    from numba import njit, types
    from numba.extending import intrinsic

    unsigned, signed, shared = numpy.uint64, numpy.int64, numpy.asarray

    def counted(words: Any) -> Counter[int]:
        values, counts = (each.tolist() for each in numpy.unique(words, return_counts=True))
        return Counter(dict(zip(values, counts, strict=True)))

    def first_place(words: Any, word: int) -> int:
        return int((words == word).argmax())

    def compiled(function: Function) -> Function:
        return cast(Function, njit(error_model="numpy", nogil=True, forceinline=True)(function))

    def cached(function: Function) -> Function:
        try:
            return njit(cache=True, nogil=True)(function)
        except RuntimeError:  # No folder can be written to, so each process compiles for itself.
            return njit(nogil=True)(function)

    @intrinsic
    def pointer(typing_context: Any, array: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return context.make_array(signature.args[0])(context, builder, args[0]).data

        return types.CPointer(array.dtype)(array), generate

    @intrinsic
    def keep_branch(typing_context: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)
            return context.get_dummy_value()

        return types.none(), generate

    @intrinsic
    def opaque(typing_context: Any, number: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            word = ir.IntType(64)
            return builder.asm(ir.FunctionType(word, [word]), "", "=r,0", args, side_effect=False)

        return types.int64(types.int64), generate

else:
    unsigned = int

    def signed(bits: int) -> int:
        """Read 64 bits as a signed word."""
        return bits - (bits >> 63 << 64)

    def shared(words: Words) -> Words:
        """Return a buffer in the form that the kernel takes."""
        return words

    def counted(words: Any) -> Counter[int]:
        """Count each word of a shared buffer."""
        return Counter(words)

    def first_place(words: Any, word: int) -> int:
        """Find a word in a shared buffer."""
        return int(words.index(word))

    def compiled(function: Function) -> Function:
        """Compile a part of the kernel, with no test for division by zero."""
        return function

    def cached(function: Function) -> Function:
        """Compile the whole kernel, once on each machine."""
        return function

    def pointer(array: Words) -> Words:
        """Index an array with no test for negative indices, which would cost as much as the work itself."""
        return array

    def keep_branch() -> None:
        """Stop the compiler from turning an `if` into arithmetic, whose result the processor would have to wait for."""

    def opaque(number: int) -> int:
        """Return a number in such a way that the compiler learns nothing from comparing it."""
        return number

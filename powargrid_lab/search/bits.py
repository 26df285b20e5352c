"""Finding the lowest set bit of a number, in compiled code."""

import numba
from numba.extending import intrinsic


@intrinsic
def lowest_bit(_typing_context, bits):  # type: ignore[no-untyped-def]
    """`lowest_bit(bits)` is the place of the lowest set bit, from 0, or 64 if there is none.

    This asks LLVM for the processor's own instruction, through numba's documented extension API. The search needs it
    for every tile, and is a tenth slower with a lookup table.
    """

    def generate(context, builder, _signature, arguments):  # type: ignore[no-untyped-def]
        zero_is_undefined = context.get_constant(numba.boolean, False)
        return builder.cttz(arguments[0], zero_is_undefined)

    return numba.int64(numba.uint64), generate

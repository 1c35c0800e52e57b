// SYNTHETIC SAMPLE: derivative rules for dot, axpy, gemv and gemm, in the form that Enzyme reads.
// Like Enzyme's own file it is a fragment: its host declares Op, Shadow, DiffeRet, Inst, ConstantInt and the inactive rules.

class BLASType<int positions, bit carries_derivative> { int nelem = positions; bit active = carries_derivative; }
class vinc<list<string> length> : BLASType<2, 1> { list<string> args = length; }
class mld<list<string> sides> : BLASType<2, 1> { list<string> args = sides; }
def fp : BLASType<1, 1>;
def len : BLASType<1, 0>;
def trans : BLASType<1, 0>;
def cblas_layout : BLASType<1, 0>;

class CallBlasPattern<dag call, list<string> outputs, list<BLASType> types, list<dag> reverse, dag forward> {
  dag PatternToMatch = call;
  list<string> mutable = outputs;
  list<BLASType> inputTypes = types;
  list<dag> ArgDerivatives = reverse;
  dag ArgDuals = forward;
}

class BlasCall<string callee> { string s = callee; }
class Seq<list<string> temporary = [], list<string> once = [], bit before_call = 1> {
  list<string> args = temporary;
  list<string> vars = once;
  bit start = before_call;
}
class Alloca<int count> { int value = count; }
class FAdd<string note = ""> { string unused = note; }
class Constant<string digits> { string value = digits; }
class Char<string flag> { string value = flag; }
class input<string of> { string name = of; }
class transpose<string of> { string name = of; }
class use<string temporary> { string name = temporary; }
class FrobInnerProd<string note> { string unused = note; }
class MagicInst : Inst<"blas">;
def Rows : MagicInst;
def Concat : MagicInst;
def ld : MagicInst;

// The result is x . y
def dot : CallBlasPattern<
  (Op $n, $x, $incx, $y, $incy), [], [len, vinc<["n"]>, vinc<["n"]>],
  [
    /* x */ (BlasCall<"axpy"> $n, DiffeRet, $y, (Shadow $x)),
    /* y */ (BlasCall<"axpy"> $n, DiffeRet, $x, (Shadow $y)),
  ],
  (FAdd<> (BlasCall<"dot"> $n, (Shadow $x), $y), (BlasCall<"dot"> $n, (Shadow $y), $x))>;

// y += alpha x
def axpy : CallBlasPattern<
  (Op $n, $alpha, $x, $incx, $y, $incy), ["y"], [len, fp, vinc<["n"]>, vinc<["n"]>],
  [
    /* alpha */ (BlasCall<"dot"> $n, (Shadow $y), $x),
    /* x     */ (BlasCall<"axpy"> $n, $alpha, (Shadow $y), (Shadow $x)),
    /* y     */ (InactiveArg),
  ],
  (Seq<> (BlasCall<"axpy"> $n, $alpha, (Shadow $x), (Shadow $y)),
         (BlasCall<"axpy"> $n, (Shadow $alpha), $x, (Shadow $y)))>;

// y = alpha op(A) x + beta y
def gemv : CallBlasPattern<
  (Op $layout, $transa, $m, $n, $alpha, $A, $lda, $x, $incx, $beta, $y, $incy), ["y"],
  [cblas_layout, trans, len, len, fp, mld<["m", "n"]>, vinc<["transa", "n", "m"]>, fp, vinc<["transa", "m", "n"]>],
  [
    /* alpha */ (Seq<["product", "is_normal", "transa", "m", "n"]>
                  (BlasCall<"gemv"> $layout, $transa, $m, $n, Constant<"1">, $A, (ld $A, Char<"N">, $lda, $m, $m), $x,
                                    Constant<"0">, use<"product">, ConstantInt<1>),
                  (BlasCall<"dot"> (Rows $transa, $m, $n), use<"product">, ConstantInt<1>, (Shadow $y))),
    /* A     */ (BlasCall<"ger"> $layout, $m, $n, $alpha,
                                 (Rows $transa, (Concat (Shadow $y), $x), (Concat $x, (Shadow $y))), (Shadow $A)),
    /* x     */ (BlasCall<"gemv"> $layout, transpose<"transa">, $m, $n, $alpha, $A, (ld $A, Char<"N">, $lda, $m, $m),
                                  (Shadow $y), Constant<"1">, (Shadow $x)),
    /* beta  */ (BlasCall<"dot"> (Rows $transa, $m, $n), input<"y">, (Shadow $y)),
    /* y     */ (BlasCall<"scal"> (Rows $transa, $m, $n), $beta, (Shadow $y)),
  ],
  // The old tangent is scaled first, so that every other term simply adds.
  (Seq<> (BlasCall<"scal"> (Rows $transa, $m, $n), $beta, (Shadow $y)),
         (BlasCall<"axpy"> (Rows $transa, $m, $n), (Shadow $beta), $y, (Shadow $y)),
         (BlasCall<"gemv"> $layout, $transa, $m, $n, (Shadow $alpha), $A, $lda, $x, Constant<"1">, (Shadow $y)),
         (BlasCall<"gemv"> $layout, $transa, $m, $n, $alpha, (Shadow $A), $x, Constant<"1">, (Shadow $y)),
         (BlasCall<"gemv"> $layout, $transa, $m, $n, $alpha, $A, $lda, (Shadow $x), Constant<"1">, (Shadow $y)))>;

// C = alpha op(A) op(B) + beta C
// FrobInnerProd and copies are always column-major, so Verify finds the rules for alpha and beta wrong in row-major calls.
def gemm : CallBlasPattern<
  (Op $layout, $transa, $transb, $m, $n, $k, $alpha, $A, $lda, $B, $ldb, $beta, $C, $ldc), ["C"],
  [cblas_layout, trans, trans, len, len, len,
   fp, mld<["transa", "m", "k"]>, mld<["transb", "k", "n"]>, fp, mld<["m", "n"]>],
  [
    /* alpha */ (Seq<["product", "product", "m", "n"]>
                  (BlasCall<"gemm"> $layout, $transa, $transb, $m, $n, $k, Constant<"1">,
                                    $A, (ld $A, $transa, $lda, $k, $m), $B, (ld $B, $transb, $ldb, $n, $k),
                                    Constant<"0">, use<"product">, $m),
                  (FrobInnerProd<""> $m, $n, (Shadow $C), use<"product">)),
    /* A     */ (BlasCall<"gemm"> $layout,
                  (Rows $transa,
                    (Concat Char<"N">, transpose<"transb">, $m, $k, $n, $alpha, (Shadow $C), $B, (ld $B, $transb, $ldb, $n, $k)),
                    (Concat $transb, Char<"T">, $k, $m, $n, $alpha, $B, (ld $B, $transb, $ldb, $n, $k), (Shadow $C))),
                  Constant<"1">, (Shadow $A)),
    /* B     */ (BlasCall<"gemm"> $layout,
                  (Rows $transb,
                    (Concat transpose<"transa">, Char<"N">, $k, $n, $m, $alpha, $A, (ld $A, $transa, $lda, $k, $m), (Shadow $C)),
                    (Concat Char<"T">, $transa, $n, $k, $m, $alpha, (Shadow $C), $A, (ld $A, $transa, $lda, $k, $m))),
                  Constant<"1">, (Shadow $B)),
    /* beta  */ (FrobInnerProd<""> $m, $n, (Shadow $C), input<"C">),
    /* C     */ (BlasCall<"lascl"> $layout, Char<"G">, ConstantInt<0>, ConstantInt<0>, Constant<"1">, $beta, $m, $n,
                                   (Shadow $C), Alloca<1>),
  ],
  (Seq<> (BlasCall<"lascl"> $layout, Char<"G">, ConstantInt<0>, ConstantInt<0>, Constant<"1">, $beta, $m, $n,
                            (Shadow $C), Alloca<1>),
         // No single call adds one matrix to another, so a tangent of beta is refused.
         (BlasCall<"axpy"> (AssertingInactiveArg), (Shadow $beta), $C, $ldc, (Shadow $C)),
         (BlasCall<"gemm"> $layout, $transa, $transb, $m, $n, $k, (Shadow $alpha), $A, $lda, $B, $ldb, Constant<"1">, (Shadow $C)),
         (BlasCall<"gemm"> $layout, $transa, $transb, $m, $n, $k, $alpha, (Shadow $A), $B, $ldb, Constant<"1">, (Shadow $C)),
         (BlasCall<"gemm"> $layout, $transa, $transb, $m, $n, $k, $alpha, $A, $lda, (Shadow $B), Constant<"1">, (Shadow $C)))>;

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Each lane is one of the others. The steps are those of the plain Go twins, in the same order, so the bits are the same.
// SI points to four others, of which CX are left, BX to the body, and R8 to the constants.

#define LT $1
#define LE $2
#define EQ $0
#define NE $4
#define GE $13
#define GT $14

// PAIR loads two neighbouring fields of the four others. It uses Y10 and Y11.
#define PAIR(offset, first, second) \
	VMOVUPD     (offset)(SI), X10                           \
	VINSERTF128 $1, (offset+2*Solid__size)(SI), Y10, Y10    \
	VMOVUPD     (offset+Solid__size)(SI), X11               \
	VINSERTF128 $1, (offset+3*Solid__size)(SI), Y11, Y11    \
	VUNPCKLPD   Y11, Y10, first                             \
	VUNPCKHPD   Y11, Y10, second

// DOT sets out to ax*bx + ay*by, and CROSS to ax*by - ay*bx. Both use Y11.
#define DOT(ax, ay, bx, by, out) \
	VMULPD by, ay, Y11 \
	VMULPD bx, ax, out \
	VADDPD Y11, out, out

#define CROSS(ax, ay, bx, by, out) \
	VMULPD bx, ay, Y11 \
	VMULPD by, ax, out \
	VSUBPD Y11, out, out

// SPLIT is split: it makes x and y a direction, and sets length. It uses Y10 and Y11.
#define SPLIT(x, y, length) \
	DOT(x, y, x, y, length)                             \
	VSQRTPD length, length                              \
	VMOVUPD wideNumbers_one(R8), Y10                    \
	VDIVPD  length, Y10, Y10                            \
	VCMPPD  GE, wideNumbers_tiny(R8), length, Y11       \
	VMULPD  Y10, x, x                                   \
	VMULPD  Y10, y, y                                   \
	VANDPD  Y11, x, x                                   \
	VANDPD  Y11, y, y                                   \
	VANDPD  Y11, length, length

// OFFSET sets x and y to the way from the body to the others.
#define OFFSET(x, y) \
	PAIR(Other_Pos, x, y)              \
	VBROADCASTSD Body_Pos(BX), Y10     \
	VBROADCASTSD (Body_Pos+8)(BX), Y11 \
	VSUBPD       Y10, x, x             \
	VSUBPD       Y11, y, y

// The frame of weighAVX2.
#define PACE 0(SP)
#define VEER 32(SP)
#define SIDE 64(SP)
#define NEARNESS 96
#define DODGE 128
#define NEAREST 160(SP)

// func weighAVX2(c *courtesy, b *Body, others []Solid, n *wideNumbers)
TEXT ·weighAVX2(SB), NOSPLIT, $168-48
	MOVQ    c+0(FP), DI
	MOVQ    b+8(FP), BX
	MOVQ    others_base+16(FP), SI
	MOVQ    others_len+24(FP), CX
	MOVQ    n+40(FP), R8
	VMOVUPD wideNumbers_one(R8), Y0
	VMOVUPD Y0, PACE
	VXORPD  Y15, Y15, Y15 // the nudge
	VMOVUPD Y15, VEER
	MOVQ    $0, NEAREST
	MOVQ    $0, courtesy_dodge(DI)

block:
	OFFSET(Y0, Y1)
	SPLIT(Y0, Y1, Y2)                        // Y0, Y1: toward; Y2: distance
	PAIR(Other_Radius, Y3, Y5)
	PAIR(Solid_Want+8, Y6, Y9)
	SPLIT(Y5, Y6, Y7)                        // Y5, Y6: theirs; Y7: urge
	VBROADCASTSD Body_Radius(BX), Y10
	VADDPD       Y10, Y3, Y3
	VMAXPD       wideNumbers_tiny(R8), Y3, Y3 // Y3: room
	VMOVQ        CX, X12
	VPBROADCASTQ X12, Y12
	VPCMPGTQ     wideNumbers_lane(R8), Y12, Y12 // Y12: the lanes that count
	VPCMPEQQ     Y10, Y10, Y10
	VPCMPGTQ     Y10, Y9, Y9
	VANDPD       Y12, Y9, Y9                  // Y9: those of them whose Rank is at least 0
	VDIVPD       Y3, Y2, Y4
	VSUBPD       wideNumbers_one(R8), Y4, Y4
	VXORPD       Y10, Y10, Y10
	VMAXPD       Y10, Y4, Y4                  // Y4: gap

	// Who is in the way?
	VBROADCASTSD courtesy_way(DI), Y13
	VBROADCASTSD (courtesy_way+8)(DI), Y14
	CROSS(Y13, Y14, Y0, Y1, Y8)
	VMOVUPD      Y8, SIDE
	VMOVUPD      wideNumbers_sign(R8), Y11
	VANDNPD      Y8, Y11, Y8
	VMULPD       Y2, Y8, Y2
	VDIVPD       Y3, Y2, Y2                   // Y2: aside
	DOT(Y13, Y14, Y0, Y1, Y8)
	VCMPPD       GT, Y10, Y8, Y8
	VANDPD       Y8, Y12, Y12
	VCMPPD       LE, wideNumbers_inLine(R8), Y2, Y8
	VANDPD       Y8, Y12, Y12                 // Y12: those in the way
	VBROADCASTSD courtesy_speed(DI), Y8
	VMULPD       wideNumbers_veerHorizon(R8), Y8, Y8
	VADDPD       Y3, Y8, Y8
	VMULPD       Y3, Y4, Y3
	VDIVPD       Y8, Y3, Y3
	VMOVUPD      wideNumbers_one(R8), Y8
	VSUBPD       Y3, Y8, Y3                   // Y3: nearness

	// Those who stand: dodge the nearest.
	VCMPPD    EQ, Y10, Y7, Y11
	VANDPD    Y12, Y11, Y11
	VANDNPD   Y12, Y11, Y12                   // Y12: those in the way who move
	VCMPPD    LT, Y8, Y2, Y10
	VANDPD    Y10, Y11, Y11
	VANDPD    Y9, Y11, Y11
	VMOVMSKPD Y11, AX
	VSUBPD    Y2, Y8, Y2                      // Y2: 1 - aside
	TESTL     AX, AX
	JZ        moving
	VANDPD    Y3, Y11, Y11
	VMOVUPD   Y11, (NEARNESS)(SP)
	VMOVUPD   wideNumbers_tiny(R8), Y10
	VSUBPD    SIDE, Y10, Y10
	VANDPD    wideNumbers_sign(R8), Y10, Y10
	VMULPD    Y2, Y3, Y11
	VORPD     Y10, Y11, Y11
	VMOVUPD   Y11, (DODGE)(SP)
	XORL      AX, AX

stander:
	VMOVSD   (NEARNESS)(SP)(AX*8), X10
	VUCOMISD NEAREST, X10
	JLS      nextStander
	VMOVSD   X10, NEAREST
	MOVQ     (DODGE)(SP)(AX*8), DX
	MOVQ     DX, courtesy_dodge(DI)

nextStander:
	INCL AX
	CMPL AX, $const_lanes
	JB   stander

moving:
	// Those who come or cross: veer.
	DOT(Y5, Y6, Y13, Y14, Y8)
	VCMPPD  LE, wideNumbers_sameWay(R8), Y8, Y8
	VANDPD  Y12, Y8, Y8
	VANDNPD Y12, Y8, Y12
	VANDPD  Y9, Y8, Y8
	VANDPD  Y8, Y3, Y3
	VMAXPD  VEER, Y3, Y3                      // Y3: the veer so far

	// Those in front who go the same way: overtake.
	VADDPD       Y5, Y13, Y13
	VADDPD       Y6, Y14, Y14
	DOT(Y13, Y14, Y0, Y1, Y8)
	VXORPD       Y10, Y10, Y10
	VCMPPD       GT, Y10, Y8, Y8
	VANDPD       Y8, Y12, Y12                 // Y12: those in front
	VBROADCASTSD courtesy_speed(DI), Y13
	VMULPD       wideNumbers_slower(R8), Y13, Y8
	VCMPPD       LT, Y8, Y7, Y8
	VANDPD       Y12, Y8, Y8
	VMOVUPD      wideNumbers_one(R8), Y14
	VDIVPD       Y13, Y7, Y13
	VSUBPD       Y13, Y14, Y13
	VMULPD       wideNumbers_overtake(R8), Y2, Y2
	VMULPD       Y13, Y2, Y2
	VADDPD       Y4, Y14, Y13
	VDIVPD       Y13, Y2, Y2
	VANDPD       Y8, Y2, Y2
	VMAXPD       Y3, Y2, Y3
	VMOVUPD      Y3, VEER

	// And queue behind them.
	PAIR(Other_Vel, Y2, Y3)
	DOT(Y2, Y3, Y5, Y6, Y8)
	VXORPD    Y10, Y10, Y10
	VMAXPD    Y10, Y8, Y8
	VDIVPD    Y7, Y8, Y8
	VSUBPD    wideNumbers_queueGap(R8), Y4, Y13
	VMULPD    wideNumbers_catchUp(R8), Y13, Y13
	VADDPD    Y13, Y8, Y8
	VBLENDVPD Y12, Y8, Y14, Y8
	VMINPD    PACE, Y8, Y8
	VMOVUPD   Y8, PACE

	// Those who are close nudge, one after another.
	DOT(Y2, Y3, Y2, Y3, Y8)
	VSQRTPD      Y8, Y8
	VMAXPD       Y7, Y8, Y8
	VCMPPD       LT, wideNumbers_elbowGap(R8), Y4, Y12
	VANDPD       Y9, Y12, Y12
	VDIVPD       wideNumbers_elbowGap(R8), Y4, Y4
	VSUBPD       Y4, Y14, Y4
	VMULPD       wideNumbers_elbowPush(R8), Y4, Y4
	VMULPD       Y8, Y4, Y4
	VMULPD       Y4, Y0, Y0
	VMULPD       Y4, Y1, Y1
	VANDPD       Y12, Y0, Y0
	VANDPD       Y12, Y1, Y1
	VUNPCKLPD    Y1, Y0, Y2
	VUNPCKHPD    Y1, Y0, Y3
	VSUBPD       X2, X15, X15
	VSUBPD       X3, X15, X15
	VEXTRACTF128 $1, Y2, X2
	VEXTRACTF128 $1, Y3, X3
	VSUBPD       X2, X15, X15
	VSUBPD       X3, X15, X15

	ADDQ $(const_lanes*Solid__size), SI
	SUBQ $const_lanes, CX
	JG   block

	VMOVUPD      X15, courtesy_nudge(DI)
	VMOVUPD      PACE, Y0
	VEXTRACTF128 $1, Y0, X1
	VMINPD       X1, X0, X0
	VUNPCKHPD    X0, X0, X1
	VMINSD       X1, X0, X0
	VMOVSD       X0, courtesy_pace(DI)
	VMOVUPD      VEER, Y0
	VEXTRACTF128 $1, Y0, X1
	VMAXPD       X1, X0, X0
	VUNPCKHPD    X0, X0, X1
	VMAXSD       X1, X0, X0
	VMOVSD       X0, courtesy_veer(DI)
	VZEROUPPER
	RET

// func shareLimitsAVX2(first *limit, b *Body, others []Solid, n *wideNumbers, horizon float64)
TEXT ·shareLimitsAVX2(SB), NOSPLIT, $0-56
	MOVQ    first+0(FP), DI
	MOVQ    b+8(FP), BX
	MOVQ    others_base+16(FP), SI
	MOVQ    others_len+24(FP), CX
	MOVQ    n+40(FP), R8
	VMOVUPD wideNumbers_sign(R8), Y15

block:
	OFFSET(Y0, Y1)                            // Y0, Y1: offset
	PAIR(Other_Vel, Y2, Y3)
	VBROADCASTSD Body_Vel(BX), Y10
	VBROADCASTSD (Body_Vel+8)(BX), Y11
	VSUBPD       Y2, Y10, Y2
	VSUBPD       Y3, Y11, Y3                  // Y2, Y3: closing
	DOT(Y2, Y3, Y2, Y3, Y4)
	VSQRTPD      Y4, Y4
	VBROADCASTSD Body_Speed(BX), Y10
	VMAXPD       wideNumbers_tiny(R8), Y10, Y10
	VDIVPD       Y10, Y4, Y4
	VMAXPD       wideNumbers_slowHorizon(R8), Y4, Y4
	VBROADCASTSD horizon+48(FP), Y10
	VMINPD       Y10, Y4, Y4                  // Y4: horizon
	VMOVUPD      wideNumbers_one(R8), Y10
	VDIVPD       Y4, Y10, Y10
	VMULPD       Y10, Y0, Y5
	VMULPD       Y10, Y1, Y6
	VSUBPD       Y5, Y2, Y5
	VSUBPD       Y6, Y3, Y6                   // Y5, Y6: fromTip
	DOT(Y5, Y6, Y0, Y1, Y7)                   // Y7: along
	CROSS(Y0, Y1, Y2, Y3, Y8)
	VADDPD       wideNumbers_tiny(R8), Y8, Y8
	VANDPD       Y15, Y8, Y8                  // Y8: the sign of the nearer leg
	SPLIT(Y0, Y1, Y14)                        // Y0, Y1: toward; Y14: distance
	PAIR(Other_Radius, Y9, Y12)
	VBROADCASTSD Body_Radius(BX), Y10
	VADDPD       Y10, Y9, Y9
	VMULPD       wideNumbers_comfort(R8), Y9, Y9
	VMINPD       Y14, Y9, Y9                  // Y9: room

	// Is the tip nearest?
	DOT(Y5, Y6, Y5, Y6, Y12)
	VMULPD Y9, Y9, Y13
	VMULPD Y12, Y13, Y13
	VMULPD Y7, Y7, Y12
	VCMPPD GT, Y13, Y12, Y12
	VXORPD Y10, Y10, Y10
	VCMPPD LT, Y10, Y7, Y7
	VANDPD Y12, Y7, Y7                        // Y7: where it is
	SPLIT(Y5, Y6, Y12)
	VDIVPD Y4, Y9, Y4
	VSUBPD Y12, Y4, Y4                        // Y5, Y6, Y4: out and depth at the tip

	// The leg.
	VDIVPD    Y14, Y9, Y9
	VMULPD    Y9, Y9, Y12
	VMOVUPD   wideNumbers_one(R8), Y10
	VSUBPD    Y12, Y10, Y12
	VSQRTPD   Y12, Y12
	VORPD     Y8, Y12, Y8
	VXORPD    Y15, Y9, Y9                     // Y9, Y8: the turn
	CROSS(Y9, Y8, Y1, Y0, Y12)
	DOT(Y8, Y9, Y0, Y1, Y13)
	DOT(Y2, Y3, Y12, Y13, Y8)
	VXORPD    Y15, Y8, Y8
	VBLENDVPD Y7, Y5, Y12, Y5
	VBLENDVPD Y7, Y6, Y13, Y6
	VBLENDVPD Y7, Y4, Y8, Y4                  // Y5, Y6: out; Y4: depth

	// The body's share.
	PAIR(Other_Radius, Y0, Y1)
	PAIR(Solid_Want+8, Y2, Y3)
	VXORPD    Y10, Y10, Y10
	VCMPPD    NE, Y10, Y1, Y1
	VCMPPD    NE, Y10, Y2, Y2
	VORPD     Y2, Y1, Y1
	VPCMPEQQ  Y10, Y3, Y2
	VANDPD    Y2, Y1, Y1
	VMULPD    wideNumbers_half(R8), Y4, Y0
	VBLENDVPD Y1, Y0, Y4, Y4
	VMULPD    wideNumbers_eighth(R8), Y4, Y0
	VMINPD    Y4, Y0, Y0
	VBLENDVPD Y3, Y0, Y4, Y4                  // by the sign of Rank

	VCMPPD       NE, Y10, Y14, Y14
	VBROADCASTSD Body_Vel(BX), Y0
	VBROADCASTSD (Body_Vel+8)(BX), Y1
	DOT(Y0, Y1, Y5, Y6, Y2)
	VXORPD       Y15, Y2, Y2
	VSUBPD       Y4, Y2, Y2
	VXORPD       Y15, Y5, Y5
	VXORPD       Y15, Y6, Y6
	VANDPD       Y14, Y2, Y2
	VANDPD       Y14, Y5, Y5
	VANDPD       Y14, Y6, Y6
	VUNPCKLPD    Y6, Y5, Y0
	VUNPCKHPD    Y6, Y5, Y1
	VMOVUPD      X0, limit_way(DI)
	VMOVUPD      X1, (limit__size+limit_way)(DI)
	VEXTRACTF128 $1, Y0, (2*limit__size+limit_way)(DI)
	VEXTRACTF128 $1, Y1, (3*limit__size+limit_way)(DI)
	VEXTRACTF128 $1, Y2, X3
	VMOVLPD      X2, limit_most(DI)
	VMOVHPD      X2, (limit__size+limit_most)(DI)
	VMOVLPD      X3, (2*limit__size+limit_most)(DI)
	VMOVHPD      X3, (3*limit__size+limit_most)(DI)

	ADDQ $(const_lanes*limit__size), DI
	ADDQ $(const_lanes*Solid__size), SI
	SUBQ $const_lanes, CX
	JG   block
	VZEROUPPER
	RET

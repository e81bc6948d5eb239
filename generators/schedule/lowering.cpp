#include "generators/schedule/lowering.h"

namespace texq {

using namespace Halide;
using namespace Halide::Internal;

namespace {

constexpr int cache_line = 64;

// Halide's own prefetch takes no address that comes from data, and keeps its line out of the
// outer caches.
Expr prefetch_at(const Expr &base, const Expr &byte) {
    constexpr int to_read = 0;
    constexpr int in_every_cache = 3;
    constexpr int as_data = 1;
    const Expr address = reinterpret(Handle(), base + cast<uint64_t>(cast<int64_t>(byte)));
    return Call::make(Int(32), "llvm.prefetch.p0", {address, to_read, in_every_cache, as_data},
                      Call::Extern);
}

class PrefetchStreams : public IRMutator {
  public:
    explicit PrefetchStreams(StreamPrefetch prefetch) : prefetch_(std::move(prefetch)) {}

  private:
    using IRMutator::visit;

    Stmt visit(const For *loop) override {
        Stmt body = mutate(loop->body);
        if (prefetch_.ahead > 0 && loop->name.find(".strip") != std::string::npos) {
            for (const Stream &stream : prefetch_.streams) {
                const int bytes = prefetch_.strip * stream.bytes_per_sample;
                const Expr first = Variable::make(Int(32), loop->name) * bytes + prefetch_.ahead;
                for (int line = 0; line < bytes; line += cache_line) {
                    const Expr base =
                        reinterpret<uint64_t>(Variable::make(Handle(), stream.buffer));
                    body = Block::make(Evaluate::make(prefetch_at(base, first + line)), body);
                }
            }
        }
        return For::make(loop->name, loop->min, loop->extent, loop->for_type,
                         loop->partition_policy, loop->device_api, body);
    }

    StreamPrefetch prefetch_;
};

// Halide finds these patterns for processors that have them as instructions, and then spells them
// out at length for x86, which does not. The sums fit, or they would not have been written as
// int32.
class PlainInt32 : public IRMutator {
    using IRMutator::visit;

    Expr visit(const Call *call) override {
        const Type type = call->type;
        if (type.element_of() != Int(32) || type.lanes() % 2 != 0) {
            return IRMutator::visit(call);
        }
        const auto argument = [&](int index) { return mutate(call->args[index]); };
        if (call->is_intrinsic(Call::halving_add)) {
            return (argument(0) + argument(1)) >> 1;
        }
        if (const auto bits = call->is_intrinsic(Call::rounding_shift_right)
                                  ? as_const_uint(call->args[1])
                                  : std::nullopt) {
            return (argument(0) + (1 << (*bits - 1))) >> static_cast<int>(*bits);
        }
        if (call->is_intrinsic(Call::mul_shift_right) && is_const(call->args[2], 32) &&
            call->args[1].as<Broadcast>() != nullptr) {
            return high_products(argument(0), argument(1));
        }
        return IRMutator::visit(call);
    }

    // The even lanes and then the odd ones, where they lie. `b` is the same in all of them.
    static Expr high_products(const Expr &a, const Expr &b) {
        const Type wide = Int(64, a.type().lanes() / 2);
        const auto product = [&](int down) {
            const auto signed_half = [&](const Expr &whole) { return (whole << 32) >> 32; };
            const Expr lanes = reinterpret(wide.with_code(Type::UInt), a) >> down;
            return Reinterpret::make(a.type(), signed_half(reinterpret(wide, lanes)) *
                                                   signed_half(Reinterpret::make(wide, b)));
        };
        std::vector<int> highs;
        for (int lane = 0; lane < a.type().lanes(); ++lane) {
            highs.push_back(lane % 2 == 0 ? lane + 1 : a.type().lanes() + lane);
        }
        return Shuffle::make({product(0), product(32)}, highs);
    }
};

class EndAtCondition : public IRMutator {
  public:
    explicit EndAtCondition(const RVar &turn) : suffix_("." + turn.name()) {}

  private:
    using IRMutator::visit;

    Expr visit(const LT *less) override {
        const auto *const variable = less->a.as<Variable>();
        if (variable == nullptr || !ends_with(variable->name, suffix_)) {
            return IRMutator::visit(less);
        }
        count_ = less->b;
        return const_true();
    }

    Stmt visit(const For *loop) override {
        if (!ends_with(loop->name, suffix_)) {
            return IRMutator::visit(loop);
        }
        count_ = Expr();
        const Stmt body = mutate(loop->body);
        if (!count_.defined()) {
            throw std::logic_error(loop->name + " has lost its condition");
        }
        return For::make(loop->name, loop->min, count_, loop->for_type, loop->partition_policy,
                         loop->device_api, body);
    }

    std::string suffix_;
    Expr count_;
};

class RoundProducts : public IRMutator {
    using IRMutator::visit;

    Expr visit(const Call *call) override {
        if (!call->is_intrinsic(Call::strict_mul)) {
            return IRMutator::visit(call);
        }
        const char *const name =
            call->type.bits() == 64 ? "llvm.nvvm.mul.rn.d" : "llvm.nvvm.mul.rn.f";
        return Call::make(call->type, name, {mutate(call->args[0]), mutate(call->args[1])},
                          Call::PureExtern);
    }
};

// What Halide hoists out of a launch is compiled for the host.
class InsideLaunches : public IRMutator {
    using IRMutator::visit;

    Stmt visit(const For *loop) override {
        return loop->device_api == DeviceAPI::CUDA ? RoundProducts().mutate(Stmt(loop))
                                                   : IRMutator::visit(loop);
    }
};

class PairArguments : public IRMutator {
    using IRMutator::visit;

    Stmt visit(const For *launch) override {
        if (launch->device_api != DeviceAPI::OpenCL) {
            return IRMutator::visit(launch);
        }
        Closure arguments;
        arguments.include(launch->body);
        std::vector<std::string> names;
        for (const auto &[name, type] : arguments.vars) {
            if (type == Int(32) && name != launch->name) {
                names.push_back(name);
            }
        }
        Stmt inside = launch->body;
        std::vector<std::pair<std::string, Expr>> pairs;
        for (std::size_t first = 0; first + 1 < names.size(); first += 2) {
            auto &[pair, value] = pairs.emplace_back(unique_name("pair"), make_zero(UInt(64)));
            for (const int half : {0, 1}) {
                const std::string &name = names[first + half];
                const Expr bits = cast<uint32_t>(Variable::make(Int(32), name));
                value = value | (cast<uint64_t>(bits) << 32 * half);
                const Expr kept = cast<uint32_t>(Variable::make(UInt(64), pair) >> 32 * half);
                inside = LetStmt::make(name, reinterpret<int32_t>(kept), inside);
            }
        }
        Stmt whole = For::make(launch->name, launch->min, launch->extent, launch->for_type,
                               launch->partition_policy, launch->device_api, inside);
        for (const auto &[pair, value] : pairs) {
            whole = LetStmt::make(pair, value, whole);
        }
        return whole;
    }
};

} // namespace

void pass_integers_in_pairs(Pipeline pipeline) {
    pipeline.add_custom_lowering_pass(new PairArguments);
}

void round_every_product(Pipeline pipeline) {
    pipeline.add_custom_lowering_pass(new InsideLaunches);
}

void end_at_condition(Pipeline pipeline, const RVar &turn) {
    pipeline.add_custom_lowering_pass(new EndAtCondition(turn));
}

void keep_int32_plain(Pipeline pipeline) {
    pipeline.add_custom_lowering_pass(new PlainInt32);
}

void prefetch_streams(Pipeline pipeline, const StreamPrefetch &prefetch) {
    pipeline.add_custom_lowering_pass(new PrefetchStreams(prefetch));
}

Expr with_prefetch(const Expr &base, const Expr &byte, const Expr &value) {
    return Call::make(value.type(), Call::return_second, {prefetch_at(base, byte), value},
                      Call::Intrinsic);
}

} // namespace texq

#include "generators/schedule/vectorwise.h"

namespace texq {

using namespace Halide;
using namespace Halide::Internal;

namespace {

// By the name of the call that stands for each.
std::map<std::string, Expansion> &expansions() {
    static std::map<std::string, Expansion> known;
    return known;
}

class Expander : public IRMutator {
    using IRMutator::visit;

    Expr visit(const Let *let) override {
        const Expr value = mutate(let->value);
        values_[let->name] = value;
        return Let::make(let->name, value, mutate(let->body));
    }

    Stmt visit(const LetStmt *let) override {
        const Expr value = mutate(let->value);
        values_[let->name] = value;
        return LetStmt::make(let->name, value, mutate(let->body));
    }

    Expr visit(const Call *call) override {
        const auto expansion = expansions().find(call->name);
        if (expansion == expansions().end()) {
            return IRMutator::visit(call);
        }
        // Named, so that an expansion may use each many times.
        Vectors vectors{call->type.lanes(), {}, {}};
        std::vector<std::string> names;
        for (const Expr &argument : call->args) {
            const Expr value = mutate(argument);
            values_[names.emplace_back(unique_name("vector"))] = value;
            vectors.whole.push_back(Variable::make(value.type(), names.back()));
        }
        vectors.lane = [&](int argument, int lane) {
            return lane_of(vectors.whole[argument], lane);
        };
        Expr result = expansion->second(vectors);
        for (const std::string &name : names) {
            result = Let::make(name, values_[name], result);
        }
        return result;
    }

    Expr lane_of(const Expr &vector, int lane) {
        if (vector.type().is_scalar()) {
            return vector;
        }
        if (const auto *const variable = vector.as<Variable>()) {
            const Expr &value = values_.at(variable->name);
            const std::array moves{IRNodeType::Variable, IRNodeType::Load, IRNodeType::Shuffle,
                                   IRNodeType::Broadcast, IRNodeType::Ramp};
            return std::ranges::count(moves, value.node_type()) == 0
                       ? Shuffle::make_extract_element(vector, lane)
                       : lane_of(value, lane);
        }
        if (const auto *const load = vector.as<Load>()) {
            return Load::make(load->type.element_of(), load->name, lane_of(load->index, lane),
                              load->image, load->param, const_true(), {});
        }
        if (const auto *const shuffle = vector.as<Shuffle>()) {
            int index = shuffle->indices[lane];
            for (const Expr &part : shuffle->vectors) {
                if (index < part.type().lanes()) {
                    return lane_of(part, index);
                }
                index -= part.type().lanes();
            }
        }
        if (const auto *const broadcast = vector.as<Broadcast>()) {
            return lane_of(broadcast->value, lane % broadcast->value.type().lanes());
        }
        if (const auto *const ramp = vector.as<Ramp>(); ramp && ramp->base.type().is_scalar()) {
            return simplify(ramp->base + ramp->stride * lane);
        }
        return Shuffle::make_extract_element(vector, lane);
    }

    std::map<std::string, Expr> values_;
};

} // namespace

Expr vectorwise(Type type, const std::vector<Expr> &arguments, Expansion expand) {
    const std::string name = "vectorwise_" + std::to_string(expansions().size());
    expansions()[name] = std::move(expand);
    return Call::make(type, name, arguments, Call::PureExtern);
}

void expand_vectorwise(Pipeline pipeline) {
    pipeline.add_custom_lowering_pass(new Expander);
}

} // namespace texq

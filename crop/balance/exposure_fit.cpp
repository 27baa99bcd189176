#include "crop/balance/exposure_fit.hpp"

#include "core/statistics.hpp"
#include "crop/balance/gain_network.hpp"

namespace tilewright {
namespace {

/// The weights and thresholds of the exposure fit. Weights are inverse variances.
struct ExposureFitSettings {
  double least_pair_deviation = 0.002;  ///< The error that all samples of a pair share.
  /// Draw the weights of r squared and r to the fourth towards 0.
  std::array<double, 2> radial_priors{25, 250};
  /// The vignette's slopes are held this many times harder than a gain, since a slope across a few
  /// screenshots is chance in their gains.
  double slope_prior = 2e4;
  double clear_slope = 0.002;   ///< A slope that reaches this despite its prior is real, and the prior fades.
  double curve_prior = 50;      ///< Draws the tone curve towards a plain factor.
  double clear_curve = 0.15;    ///< The strength from which that prior fades.
  double least_response = 0.1;  ///< No highlight is taken to move less than this.
  int iterations = 7;           ///< Of reweighted least squares.
  double outlier_deviations = 2;  ///< A sample this far from its pair's median has half its weight.
  double max_correction = 2;      ///< The limit on a gain, a cast and a weight of the vignette.
  /// Feathering starts at a residual this large, and is whole at twice that.
  double feather_deviations = 2.5;
  double max_feathered = 0.15;  ///< The limit on a feathered residual.
};
constexpr ExposureFitSettings exposure_fit;

using Terms = Eigen::Vector4d;
/// The unknowns that all pictures share: the vignette's weights, and then the tone curve's strength.
using Shared = Eigen::Matrix<double, 5, 1>;
constexpr Eigen::Index curve_in_shared = 4;

double stored_exposure(double exposure) {
  return rounded_to(std::clamp(exposure, -exposure_fit.max_correction, exposure_fit.max_correction), 4);
}

/// Brightness is solved first, together with the vignette and the tone curve. The casts follow, from what
/// each channel then differs by.
class ExposureFit {
 public:
  ExposureFit(std::size_t unknown, const std::vector<ExposurePair>& pairs, const CameraResponse& camera,
              bool is_camera_unknown)
      : pairs_(pairs), gains_(Eigen::VectorXd::Zero(static_cast<Eigen::Index>(unknown))) {
    shared_ << Terms(camera.vignette.weights.data()), camera.curve.strength;
    for (int round = 0; round < exposure_fit.iterations; ++round) {
      // The curve may have been clamped, so the last round fits the rest to it.
      improve({.is_first = round == 0,
               .fits_vignette = is_camera_unknown,
               .fits_curve = is_camera_unknown && round + 1 < exposure_fit.iterations});
    }
  }

  [[nodiscard]] CameraResponse camera() const {
    CameraResponse found{.curve = {rounded_to(shared_[curve_in_shared], 2)}};
    std::ranges::transform(shared_.head<4>(), found.vignette.weights.begin(), stored_exposure);
    return found;
  }

  [[nodiscard]] std::vector<ExposureCorrection> corrections() const {
    std::vector<GainLink> links;
    for (const ExposurePair& pair : pairs_) links.push_back(sums_of(pair, /*is_robust=*/true).cast);
    const Eigen::MatrixX3d casts = solve_network(gains_.size(), links);

    std::vector<ExposureCorrection> corrections;
    for (Eigen::Index i = 0; i < gains_.size(); ++i) {
      corrections.push_back({.gain = stored_exposure(gains_[i])});
      std::ranges::transform(casts.row(i), corrections.back().cast.begin(), stored_exposure);
    }
    for (const ExposurePair& pair : pairs_) {
      for (const ExposureSample& sample : pair.samples) {
        if (sample.seam_part >= 0) feather_residual(pair, sample, corrections);
      }
    }
    return corrections;
  }

 private:
  struct Round {
    bool is_first = false;
    bool fits_vignette = false;
    bool fits_curve = false;
  };

  /// A sample against the model as it stands, in terms of exposure.
  struct Comparison {
    double residual = 0;   ///< Of the mean over the channels.
    double deviation = 0;  ///< Of the residual. It is large in highlights, which show little of the exposure.
    Shared slopes;         ///< How the model changes with each shared unknown.
    Eigen::RowVector3d cast;
  };

  /// A pair's normal equations, in the difference of its gains and the shared unknowns.
  struct PairSums {
    GainLink brightness;  ///< Its difference is the mean residual, in all three columns.
    GainLink cast;
    Shared mixed = Shared::Zero();
    Eigen::Matrix<double, 5, 5> normal = Eigen::Matrix<double, 5, 5>::Zero();
    Shared right_side = Shared::Zero();

    void scale(double factor) {
      brightness.weight *= factor;
      cast.weight *= factor;
      mixed *= factor;
      normal *= factor;
      right_side *= factor;
    }
  };

  static ExposureCorrection::Edge edge_towards(cv::Point direction) {
    return ExposureCorrection::edge_towards(direction.x, direction.y);
  }

  static Terms terms_of(const ExposurePair& pair, const ExposureSample& sample) {
    const auto at = [](cv::Point2f place) { return Terms(Vignette::terms(place.x, place.y).data()); };
    return pair.second || pair.known_gains ? Terms(at(sample.in_first) - at(sample.in_second))
                                           : at(sample.in_first);
  }

  [[nodiscard]] double gain_of(std::size_t shot) const { return gains_[static_cast<Eigen::Index>(shot)]; }

  [[nodiscard]] Comparison compare(const ExposurePair& pair, const ExposureSample& sample) const {
    const ToneCurve curve{shared_[curve_in_shared]};
    const cv::Vec3d known = pair.known_gains.value_or(cv::Vec3d());
    Eigen::RowVector3d exposures;
    double response = 0;
    for (int channel = 0; channel < 3; ++channel) {
      const double own = std::max(exposure_fit.least_response, curve.response(sample.light[channel]));
      exposures[channel] = sample.difference[channel] / own + known[channel];
      response += own / 3;
    }
    const Terms terms = terms_of(pair, sample);
    const double model =
        gain_of(pair.first) - (pair.second ? gain_of(*pair.second) : 0) + terms.dot(shared_.head<4>());
    Comparison found{.residual = exposures.mean() - model,
                     .deviation = sample.deviation / response,
                     .cast = exposures.array() - exposures.mean()};
    const double light = (sample.light[0] + sample.light[1] + sample.light[2]) / 3;
    found.slopes << terms, -light * model / response;
    return found;
  }

  /// Shares a significant residual between the two tiles at a seam. A neighbour that is already made takes
  /// none of it.
  void feather_residual(const ExposurePair& pair, const ExposureSample& sample,
                        std::vector<ExposureCorrection>& corrections) const {
    const Comparison left = compare(pair, sample);
    const double confidence =
        std::clamp(std::abs(left.residual) / left.deviation / exposure_fit.feather_deviations - 1, 0.0, 1.0);
    const double share =
        std::clamp(left.residual * confidence, -exposure_fit.max_feathered, exposure_fit.max_feathered) /
        (pair.second ? 2 : 1);
    const auto part = static_cast<std::size_t>(sample.seam_part);
    corrections[pair.first].edges.at(edge_towards(pair.direction)).at(part) = rounded_to(share, 3);
    if (pair.second)
      corrections[*pair.second].edges.at(edge_towards(-pair.direction)).at(part) = rounded_to(-share, 3);
  }

  [[nodiscard]] PairSums sums_of(const ExposurePair& pair, bool is_robust) const {
    std::vector<Comparison> comparisons;
    std::vector<double> residuals;
    for (const ExposureSample& sample : pair.samples)
      residuals.push_back(comparisons.emplace_back(compare(pair, sample)).residual);
    // Outliers are judged within their pair, so that a screenshot whose gain is still far out keeps its
    // samples.
    const double middle = median(std::move(residuals));

    GainLink link{static_cast<Eigen::Index>(pair.first), pair.second};
    PairSums sums{link, link};
    for (const auto& [residual, deviation, slopes, cast] : comparisons) {
      const double outlying =
          is_robust ? (residual - middle) / (exposure_fit.outlier_deviations * deviation) : 0;
      const double weight = 1 / (deviation * deviation * (1 + outlying * outlying));
      link.weight += weight;
      sums.brightness.difference.array() += weight * residual;
      sums.cast.difference += weight * cast;
      sums.mixed += weight * slopes;
      sums.normal += weight * slopes * slopes.transpose();
      sums.right_side += weight * residual * slopes;
    }
    for (GainLink* mean : {&sums.brightness, &sums.cast}) {
      mean->difference /= link.weight;
      mean->weight = link.weight;
    }
    // All samples of a pair are of one kind.
    sums.scale(1 / std::pow(pair.samples.front().error_share, 2));
    sums.scale(1 / (1 + sums.brightness.weight * std::pow(exposure_fit.least_pair_deviation, 2)));
    if (is_robust) sums.scale(trust_in(sums.brightness, sums.brightness.difference[0]));
    return sums;
  }

  /// The weights with which the shared unknowns are drawn towards 0.
  [[nodiscard]] Shared shared_priors(double gain_prior) const {
    const auto fading = [&](Eigen::Index unknown, double prior, double clear) {
      return prior / (1 + std::pow(shared_[unknown] / clear, 2));
    };
    const double slope_prior = exposure_fit.slope_prior * gain_prior;
    return {exposure_fit.radial_priors[0], exposure_fit.radial_priors[1],
            fading(2, slope_prior, exposure_fit.clear_slope),
            fading(3, slope_prior, exposure_fit.clear_slope),
            fading(curve_in_shared, exposure_fit.curve_prior, exposure_fit.clear_curve)};
  }

  /// One step of Gauss and Newton.
  void improve(Round round) {
    const Eigen::Index shots = gains_.size();
    std::vector<GainLink> links;
    Eigen::Matrix<double, 5, Eigen::Dynamic> mixed = Eigen::MatrixXd::Zero(5, shots);
    Eigen::Matrix<double, 5, 5> normal = Eigen::Matrix<double, 5, 5>::Zero();
    Eigen::VectorXd right_side = Eigen::VectorXd::Zero(shots + 5);
    for (const ExposurePair& pair : pairs_) {
      const PairSums sums = sums_of(pair, !round.is_first);
      const GainLink& link = links.emplace_back(sums.brightness);
      const auto add = [&](Eigen::Index shot, double sign) {
        right_side[shot] += sign * link.weight * link.difference[0];
        mixed.col(shot) += sign * sums.mixed;
      };
      add(link.first, 1);
      if (link.second) add(*link.second, -1);
      normal += sums.normal;
      right_side.tail<5>() += sums.right_side;
    }

    if (round.is_first) variance_ = variance_behind(links);
    // The first round is all but free of the prior, so that it shows which pictures stand out.
    const Eigen::VectorXd priors = gain_priors(
        links, variance_, round.is_first ? Eigen::VectorXd::Ones(shots).eval() : gains_.cwiseAbs2().eval());
    const Shared pulls = shared_priors(priors.mean());
    normal.diagonal() += pulls;
    right_side.head(shots) -= priors.cwiseProduct(gains_);
    right_side.tail<5>() -= pulls.cwiseProduct(shared_);

    const Eigen::Index fitted = (round.fits_vignette ? 4 : 0) + (round.fits_curve ? 1 : 0);
    SparseEntries entries = normal_entries(links, priors);
    for (Eigen::Index row = 0; row < fitted; ++row) {
      for (Eigen::Index shot = 0; shot < shots; ++shot)
        entries.emplace_back(shots + row, shot, mixed(row, shot));
      for (Eigen::Index column = 0; column <= row; ++column)
        entries.emplace_back(shots + row, shots + column, normal(row, column));
    }
    const Eigen::VectorXd step = solve_normal(entries, right_side.head(shots + fitted));
    gains_ += step.head(shots);
    shared_.head(fitted) += step.tail(fitted);
    shared_[curve_in_shared] = std::clamp(shared_[curve_in_shared], 0.0, 1.0);
  }

  const std::vector<ExposurePair>& pairs_;
  Eigen::VectorXd gains_;
  Shared shared_;
  double variance_ = 0;  ///< Of the gains.
};

}  // namespace

std::vector<ExposureCorrection> fit_exposure(std::size_t unknown, const std::vector<ExposurePair>& pairs,
                                             CameraResponse& camera, bool is_camera_unknown) {
  const ExposureFit fit(unknown, pairs, camera, is_camera_unknown);
  if (is_camera_unknown) camera = fit.camera();
  return fit.corrections();
}

}  // namespace tilewright

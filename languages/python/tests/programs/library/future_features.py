import __future__

for name in __future__.all_feature_names:
    print(name, getattr(__future__, name))
feature = __future__.division
print(feature.getOptionalRelease(), feature.getMandatoryRelease(), feature.compiler_flag)

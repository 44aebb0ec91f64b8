<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-study</artifactId>
  <description>The PI-score paper's comparison of classifiers and ranking of features.</description>

  <properties>
    <egg.module>bio.egg.study</egg.module>
    <tribuo.version>4.3.2</tribuo.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-train</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>bio.egg</groupId>
      <artifactId>egg-nd4j</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.deeplearning4j</groupId>
      <artifactId>deeplearning4j-nn</artifactId>
      <version>1.0.0-M2.1</version>
    </dependency>
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-classification-tree</artifactId>
      <version>${tribuo.version}</version>
    </dependency>
    <dependency>
      <groupId>org.tribuo</groupId>
      <artifactId>tribuo-regression-slm</artifactId>
      <version>${tribuo.version}</version>
    </dependency>
  </dependencies>
</project>

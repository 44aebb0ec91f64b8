<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>bio.egg</groupId>
    <artifactId>egg-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>egg-structure</artifactId>
  <description>Protein structures: files, neighbours, surfaces, true scores and decoys.</description>

  <properties>
    <egg.module>bio.egg.structure</egg.module>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.rcsb</groupId>
      <artifactId>ciftools-java</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
    </dependency>
  </dependencies>
</project>
